// Draws the panels and marks of course_lib/plots/play/marks.py as SVG, in true pixels, so
// that lettering keeps its size on a phone.
(() => {
  const { make } = Play;
  const LAYERS = ["area", "lines", "dots", "text"];
  const paint = (colour) => `var(--play-${colour})`;

  const SHAPES = {
    circle: (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    square: (x, y, r) => `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
    diamond: (x, y, r) => `M${x - 1.4 * r} ${y}L${x} ${y - 1.4 * r}L${x + 1.4 * r} ${y}L${x} ${y + 1.4 * r}z`,
  };

  function words(x, y, text, attributes = {}) {
    const centred = { "text-anchor": "middle", "dominant-baseline": "central" };
    return make("svg:text", { x, y, ...centred, ...attributes }, text);
  }

  // `place` turns a point of the data into pixels.
  function drawMark(mark, place) {
    const colour = paint(mark.colour);
    const trace = (end) => mark.paths.map((path) => `M${path.map(place).join("L")}${end}`).join("");
    const outline = (width) => ({ fill: "none", stroke: colour, "stroke-width": width });
    if (mark.kind === "area") {
      return make("svg:path", { d: trace("z"), fill: colour, opacity: mark.opacity });
    }
    if (mark.kind === "lines") {
      const dashes = { "stroke-dasharray": mark.dashed ? "5 4" : "none" };
      return make("svg:path", { d: trace(""), ...outline(mark.width), ...dashes });
    }
    if (mark.kind === "dots") {
      const shape = SHAPES[mark.shape] ?? SHAPES.circle;
      const d = mark.points.map((p, i) => shape(...place(p), mark.size[i] ?? mark.size)).join("");
      return make("svg:path", { d, ...(mark.shape === "ring" ? outline(1.2) : { fill: colour }) });
    }
    return words(...place(mark.at), mark.text, {
      "text-anchor": mark.anchor ?? "middle",
      class: mark.strong ? "strong" : "",
    });
  }

  Play.drawPanel = (panel, moving, width) => {
    const { x, y } = panel;
    const longest = Math.max(0, ...y.ticks.map(([, name]) => name.length));
    const left = (y.label ? 18 : 1) + (longest ? 6.6 * longest + 7 : 0);
    const below = (x.label ? 18 : 1) + (x.ticks.length ? 19 : 0);
    const wide = Math.max(1, width - left - 6);
    const tall = Math.max(84, wide * panel.shape);
    const across = (value) => ((value - x.low) / (x.high - x.low)) * wide;
    const down = (value) => ((y.high - value) / (y.high - y.low)) * tall;
    const place = ([a, b]) => [across(a), down(b)];

    const marks = [...panel.marks, ...moving].sort(
      (a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind),
    );
    const notches = [
      ...x.ticks.map(([value]) => `M${across(value)} ${tall}v4`),
      ...y.ticks.map(([value]) => `M0 ${down(value)}h-4`),
    ];
    const plot = make(
      "svg:g",
      { transform: `translate(${left} 4)` },
      // An inner svg element clips its content.
      make("svg:svg", { width: wide, height: tall }, ...marks.map((m) => drawMark(m, place))),
      make("svg:path", { class: "frame", d: `M0 0h${wide}v${tall}H0z${notches.join("")}` }),
      ...x.ticks.map(([value, name]) => words(across(value), tall + 13, name)),
      ...y.ticks.map(([value, name]) => words(-7, down(value), name, { "text-anchor": "end" })),
      words(wide / 2, tall + below - 7, x.label),
      words(-tall / 2, 7 - left, y.label, { transform: "rotate(-90)" }),
    );
    return make("svg:svg", { width, height: tall + below + 6 }, plot);
  };

  Play.drawKey = (mark) => {
    const box = [[2, 2], [22, 2], [22, 14], [2, 14]];
    const paths = [mark.kind === "area" ? box : [[0, 8], [24, 8]]];
    const sample = drawMark({ ...mark, paths, points: [[12, 8]], size: 5 }, (point) => point);
    return make("span", {}, make("svg:svg", { width: 24, height: 16 }, sample), mark.label);
  };
})();
