// Text areas grow with their text. CSS does that, except in older iPhones and Firefoxes.

const isNeeded = !CSS.supports("field-sizing", "content");
const widths = new WeakMap();

export function fit(area) {
  if (!isNeeded || !area.matches("textarea") || !area.offsetParent) return;
  // Its place is held while it is measured, or the page would scroll.
  const place = area.parentElement;
  place.style.minHeight = `${place.offsetHeight}px`;
  area.style.height = "0";
  area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  place.style.minHeight = "";
}

// The width also changes when a tab or a fold first shows the area.
const observer = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (!target.isConnected) observer.unobserve(target);
    else if (widths.get(target) !== contentRect.width) requestAnimationFrame(() => fit(target));
    widths.set(target, contentRect.width);
  }
});

export function fitAreas() {
  for (const area of isNeeded ? document.querySelectorAll("textarea") : []) {
    // A morph takes the height off again.
    if (!area.style.height) fit(area);
    observer.observe(area);
  }
}

document.addEventListener("input", ({ target }) => fit(target));
document.addEventListener("htmx:after:swap", fitAreas);
fitAreas();
