// What the figures to play with share. course_lib.plots.play computes all their numbers.
const Play = {
  make(tag, attributes = {}, ...children) {
    const element = tag.startsWith("svg:")
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  },

  // Puts build(data, root, id) in place of each still picture of this kind. If it fails, the
  // picture stays.
  replace(kind, build) {
    for (const script of document.querySelectorAll(`script[data-play="${kind}"]`)) {
      const figure = document.getElementById(script.dataset.figure);
      const root = Play.make("div", { class: `play play-${kind}` });
      figure.prepend(root);
      try {
        build(JSON.parse(script.textContent), root, figure.id);
        figure.classList.add("playing");
      } catch (error) {
        root.remove();
        throw error;
      }
    }
  },
};
