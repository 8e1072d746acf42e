// A figure with controls. Every setting has its frame ready, so this only chooses one.
Play.replace("scene", (scene, root, id) => {
  const { make } = Play;
  const chosen = [...scene.start];

  function slider({ label, names }, which) {
    const name = `${id}-${which}`;
    const input = make("input", { type: "range", id: name, max: names.length - 1, autocomplete: "off" });
    const shown = make("b", { "aria-hidden": true });
    const move = (position) => {
      input.value = position;
      chosen[which] = input.valueAsNumber;
      shown.textContent = names[chosen[which]];
      input.setAttribute("aria-valuetext", shown.textContent);
    };
    const step = (by, sign, verb) => {
      const button = make("button", { type: "button", "aria-label": `${verb} ${label}` }, sign);
      button.addEventListener("click", () => {
        move(chosen[which] + by);
        show();
      });
      return button;
    };
    input.addEventListener("input", () => move(input.value));
    move(chosen[which]);
    return make(
      "div",
      { class: "play-control" },
      make("span", {}, make("label", { for: name }, label), " ", shown),
      make("div", { class: "play-slider" }, step(-1, "−", "Lower"), input, step(1, "+", "Raise")),
    );
  }

  function buttons({ label, names }, which) {
    const options = names.map((name, position) => {
      const input = make("input", { type: "radio", name: `${id}-${which}`, autocomplete: "off" });
      input.checked = position === chosen[which];
      input.addEventListener("input", () => (chosen[which] = position));
      return make("label", {}, input, name);
    });
    return make(
      "div",
      { class: "play-control", role: "radiogroup", "aria-label": label },
      make("span", {}, label),
      make("div", { class: "play-options" }, ...options),
    );
  }

  const holders = scene.panels.map(({ share, narrowest }) =>
    make("div", { style: `flex: ${10 * share} 1 max(${narrowest}px, ${100 * share}% - 12px)` }),
  );
  const panels = make("div", { class: "play-panels", role: "img" }, ...holders);
  const key = make("div", { class: "play-key", "aria-hidden": true });
  const says = make("p", { class: "play-says", role: "status" });

  function show() {
    const number = scene.controls.reduce((n, { names }, i) => n * names.length + chosen[i], 0);
    const frame = scene.frames[number];
    const widths = holders.map((holder) => holder.clientWidth);
    scene.panels.forEach((panel, i) =>
      holders[i].replaceChildren(Play.drawPanel(panel, frame.marks[i], widths[i])),
    );
    const marks = scene.panels.flatMap((panel, i) => [...panel.marks, ...frame.marks[i]]);
    key.replaceChildren(...marks.filter((mark) => mark.label).map(Play.drawKey));
    panels.setAttribute("aria-label", `A figure that follows the controls. ${frame.says}`);
    if (says.textContent !== frame.says) says.textContent = frame.says;
  }

  const controls = scene.controls.map((c, which) => (c.slider ? slider : buttons)(c, which));
  root.append(...controls, panels, key, says);
  root.addEventListener("input", show);
  show();
  let width = root.clientWidth;
  new ResizeObserver(() => {
    if (width !== root.clientWidth) requestAnimationFrame(show);
    width = root.clientWidth;
  }).observe(root);
});
