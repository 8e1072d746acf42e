// A quiz works without this script, which adds a tally and speaks to screen readers.
for (const quiz of document.querySelectorAll(".quiz")) {
  const questions = [...quiz.querySelectorAll("fieldset")];
  const tally = document.createElement("p");
  tally.className = "quiz-tally";
  const again = document.createElement("button");
  Object.assign(again, { type: "reset", textContent: "Clear my answers" });
  const spoken = document.createElement("div");
  spoken.className = "visually-hidden";
  spoken.setAttribute("role", "status");
  quiz.append(tally, again, spoken);

  const count = (right) => {
    tally.textContent = `${right} of ${questions.length} right`;
  };
  count(0);

  quiz.addEventListener("change", ({ target }) => {
    const why = document.getElementById(`${target.id}-why`).cloneNode(true);
    why.removeAttribute("id");
    why.removeAttribute("class");
    spoken.replaceChildren(why);
    count(quiz.querySelectorAll(".quiz-right > input:checked").length);
  });
  quiz.addEventListener("reset", () => {
    spoken.replaceChildren();
    count(0);
  });
}
