// The reader types a sentence, and sees naive Bayes add up its words' evidence.
Play.replace("sentence", (model, root, id) => {
  const { make } = Play;
  const [first, second] = model.classes;
  const known = new Map(
    model.groups.flatMap(([inFirst, inSecond, weight, terms]) =>
      terms.split(" ").map((term) => [term, { inFirst, inSecond, weight }]),
    ),
  );
  const signed = (value) => `${value <= -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

  function row(name, counts, evidence, scale) {
    const side = evidence < 0 ? "against" : "for";
    const bar = make("span", { class: side, style: `width: ${(50 * Math.abs(evidence)) / scale}%` });
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...counts.map((count) => make("td", {}, count)),
      make("td", { class: "play-bar" }, bar),
      make("td", { class: "play-evidence" }, signed(evidence)),
    );
  }

  const input = make("input", { type: "text", id: `${id}-text`, maxlength: 500, autocomplete: "off" });
  const says = make("p", { class: "play-says", role: "status" });
  const [body, foot] = [make("tbody"), make("tfoot")];

  function show() {
    const times = new Map();
    for (const token of Play.tokenize(input.value)) times.set(token, (times.get(token) ?? 0) + 1);
    const evidence = (term) => times.get(term) * (known.get(term)?.weight ?? 0);
    const parts = [model.prior, ...[...times.keys()].map(evidence)];
    const total = parts.reduce((sum, part) => sum + part);
    const scale = Math.max(3, ...[total, ...parts].map(Math.abs));

    const rows = [...times].map(([term, count]) => {
      const name = count > 1 ? `${term} × ${count}` : term;
      if (!known.has(term)) {
        const ignored = make("td", { colspan: 4, class: "play-unknown" }, "not in the vocabulary");
        return make("tr", {}, make("th", { scope: "row" }, name), ignored);
      }
      const { inFirst, inSecond } = known.get(term);
      return row(name, [inFirst, inSecond].map((n) => n.toLocaleString("en")), evidence(term), scale);
    });
    body.replaceChildren(row("(prior)", ["", ""], model.prior, scale), ...rows);
    foot.replaceChildren(row("sum", ["", ""], total, scale));

    const p = 1 / (1 + Math.exp(-total));
    const shown = p > 0.9995 ? "> 0.999" : p < 0.0005 ? "< 0.001" : `= ${p.toFixed(3)}`;
    const verdict = total === 0 ? "a tie" : total > 0 ? second : first;
    says.textContent = `P(${second}) ${shown}, so the verdict is ${verdict}.`;
  }

  const examples = model.examples.map((text) => {
    const button = make("button", { type: "button" }, text);
    button.addEventListener("click", () => {
      input.value = text;
      show();
    });
    return button;
  });
  const heads = ["term", `in ${first}`, `in ${second}`].map((name) => make("th", { scope: "col" }, name));
  heads.push(make("th", { scope: "col", colspan: 2 }, `evidence for ${second}`));
  root.append(
    make("label", { for: input.id }, "Type a review"),
    input,
    make("div", { class: "play-options" }, ...examples),
    says,
    make("table", {}, make("thead", {}, make("tr", {}, ...heads)), body, foot),
  );
  input.value = model.start;
  input.addEventListener("input", show);
  show();
});
