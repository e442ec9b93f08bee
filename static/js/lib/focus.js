// When the focused control goes, the focus stays in its region instead of falling to the page.

export function rememberFocus() {
  const focused = document.activeElement;
  const heirs = [];
  for (let heir = focused; heir; heir = heir.parentElement?.closest("[tabindex='-1']")) heirs.push(heir);
  return () => {
    for (const heir of focused === document.body ? [] : heirs) {
      if (document.activeElement === document.body) heir.focus({ preventScroll: true });
    }
  };
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.request) ctx.restoreFocus = rememberFocus();
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.restoreFocus?.());

function scrollerOf(element) {
  const scrolls = (box) => box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY === "auto";
  let box = element.parentElement;
  while (box && !scrolls(box)) box = box.parentElement;
  return box ?? document.scrollingElement;
}

// Runs a change to the page, and leaves the field that somebody is typing in where it was.
export function holdingFieldStill(change) {
  const field = document.activeElement;
  if (!field.matches("textarea, [type=text], [type=number]")) return change();
  const before = field.getBoundingClientRect().top;
  change();
  const moved = field.getBoundingClientRect().top - before;
  if (moved) scrollerOf(field).scrollTop += moved;
}

let keystrokes = 0;
document.addEventListener("input", () => keystrokes++);

// Gives a function that says whether the person has since typed on, or gone to something else.
export function watchAttention() {
  const [focused, typed] = [document.activeElement, keystrokes];
  return () => document.activeElement !== focused || keystrokes !== typed;
}
