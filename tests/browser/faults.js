// What is wrong with the page as a reader sees it, with everything unfolded.
async () => {
  const faults = new Set();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (element) => element.id || element.textContent.trim().slice(0, 50);
  const root = document.documentElement;
  const style = document.createElement("style");
  style.textContent = "* { transition: none !important } .quiz-why { display: block !important }";
  document.head.append(style);
  for (const fold of all("article details")) fold.open = true;
  await document.fonts.ready;

  if (root.scrollWidth > root.clientWidth) {
    const wide = all("article *").findLast((e) => e.getBoundingClientRect().right >= root.scrollWidth - 1);
    faults.add(`scrolls sideways, perhaps for: ${wide ? name(wide) : "the theme"}`);
  }

  for (const maths of all("article .math")) {
    const typeset = maths.querySelector("mjx-math");
    if (!typeset || maths.querySelector("mjx-merror, [mathcolor=red]")) {
      faults.add(`maths is not typeset: ${name(maths)}`);
    } else if (maths.tagName === "DIV") {
      const number = maths.querySelector(".eqno")?.getBoundingClientRect().width ?? 0;
      const over = typeset.getBoundingClientRect().width + number - maths.clientWidth;
      if (over > 1) faults.add(`equation is ${Math.round(over)} px too wide: ${name(maths)}`);
    }
  }

  for (const image of all("article img")) {
    if (!image.naturalWidth) faults.add(`image does not load: ${image.src}`);
    if (image.alt.split(" ").length < 5) faults.add(`image is not described: ${image.src}`);
  }

  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const blank = () => pen.clearRect(0, 0, 40, 40);
  const pixel = () => [...pen.getImageData(0, 0, 1, 1).data];

  // A character that no font has is drawn as the same box as a non-character.
  pen.font = `24px ${getComputedStyle(document.body).fontFamily}`;
  const glyph = (character) => {
    blank();
    pen.fillText(character, 4, 28);
    return pen.getImageData(0, 0, 40, 40).data.join();
  };
  const box = glyph("\u{10FFFF}");
  for (const character of new Set(document.body.textContent.match(/\p{Script=Han}/gu))) {
    if (glyph(character) === box) faults.add(`no font has ${character}`);
  }

  // The luminance of CSS colours painted one over another, as WCAG defines it.
  const known = new Map();
  const luminance = (colours) => {
    const key = colours.join();
    if (!known.has(key)) {
      for (const colour of ["white", ...colours]) {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
      }
      const [r, g, b] = pixel().map((v) => v / 255).map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
      known.set(key, 0.2126 * r + 0.7152 * g + 0.0722 * b);
    }
    return known.get(key);
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  const texts = all("article :is(th, td, p, pre, label, svg text)").filter((e) => e.checkVisibility());
  for (const theme of ["dark", "light"]) {
    root.dataset.theme = theme;
    for (const text of texts) {
      const ink = getComputedStyle(text)[text.tagName === "text" ? "fill" : "color"];
      const paper = behind(text);
      const pair = [luminance(paper), luminance([...paper, ink])].map((l) => l + 0.05);
      if (Math.max(...pair) / Math.min(...pair) < 4.5) {
        faults.add(`faint in ${theme} mode: ${text.tagName} in ${ink}`);
      }
    }
  }

  // A figure's black lettering needs paper of its own, since the page's may be black.
  for (const image of all("article img").filter((image) => image.naturalWidth)) {
    blank();
    pen.drawImage(image, 0, 0);
    if (pixel()[3] < 255) faults.add(`image is transparent: ${image.src}`);
  }
  return [...faults];
};
