// Shows one slide at a time on a stage of 1280 by 720, scaled to the window.
(() => {
  const deck = document.querySelector(".deck");
  const slides = [...deck.querySelectorAll(".slide")];
  let current = 0;

  const control = (text, label, action) => {
    const button = Object.assign(document.createElement("button"), { textContent: text });
    button.setAttribute("aria-label", label);
    button.addEventListener("click", action);
    return button;
  };
  const counter = document.createElement("span");
  counter.setAttribute("role", "status");
  const bar = document.createElement("nav");
  bar.append(
    control("‹", "Previous slide", () => go(current - 1)),
    counter,
    control("›", "Next slide", () => go(current + 1)),
  );
  deck.append(bar);

  function go(number) {
    current = Math.max(0, Math.min(slides.length - 1, number || 0));
    slides.forEach((slide, n) => slide.classList.toggle("current", n === current));
    counter.textContent = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
    deck.focus({ preventScroll: true });
  }

  // Text only ever shrinks. A figure or a table also grows to fill the room.
  function fit(content) {
    const room = content.parentElement;
    const most = content.closest(".figure-slide, .table-slide") ? 1.7 : 1;
    const across = room.clientWidth / content.scrollWidth;
    content.style.scale = Math.min(most, across, room.clientHeight / content.scrollHeight);
  }
  const watcher = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));
  deck.querySelectorAll(".content").forEach((content) => watcher.observe(content));

  const fillWindow = () => (deck.style.scale = Math.min(innerWidth / 1280, innerHeight / 720));
  const followAddress = () => go(parseInt(location.hash.slice(1)) - 1);

  addEventListener("keydown", (event) => {
    // A slider or a box keeps its keys. A clicker sends Page Up and Page Down, which always turn.
    const taken = event.target.matches(event.key === " " ? "input, button" : "input");
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (taken && !event.key.startsWith("Page")) return;
    const [back, on] = [current - 1, current + 1];
    const target = {
      ArrowLeft: back, ArrowUp: back, PageUp: back, Home: 0,
      ArrowRight: on, ArrowDown: on, PageDown: on, " ": on, End: slides.length,
    }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      go(target);
    }
    if (event.key === "f") document.documentElement.requestFullscreen();
  });
  addEventListener("resize", fillWindow);
  addEventListener("hashchange", followAddress);
  deck.tabIndex = -1;
  fillWindow();
  followAddress();
})();
