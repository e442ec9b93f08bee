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

export function scrollerOf(element) {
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

// A field does not say where its caret is, so a copy of it is measured.
export function caretLine(box) {
  const frame = box.getBoundingClientRect();
  if (!box.matches("textarea")) return frame;
  const [copy, mark, style] = [document.createElement("div"), document.createElement("span"), getComputedStyle(box)];
  for (const name of ["fontFamily", "fontSize", "lineHeight", "padding", "overflowWrap"]) copy.style[name] = style[name];
  Object.assign(copy.style, { position: "fixed", top: 0, width: `${box.clientWidth}px`, whiteSpace: "pre-wrap" });
  mark.textContent = "|";
  copy.append(box.value.slice(0, box.selectionStart), mark);
  document.body.append(copy);
  const [top, height] = [frame.top + mark.offsetTop - box.scrollTop, mark.offsetHeight];
  copy.remove();
  return { top, bottom: top + height + 4, left: frame.left, width: frame.width };
}
