// Where each control stands on the screen, and what it would do.

export const CONTROLS = "a[href], button, input, label, select, summary, textarea";
// These lie on top of other controls, and go away again.
const COVERS = ".menu[open] > nav, #toast > *, #latest, #unread";
const MEANING = ["href", "hx-get", "hx-post", "hx-patch", "hx-delete", "hx-vals", "action", "name", "data-tab", "data-choice"];

// Not the element itself: a morph gives an element another job, and a swap gives a job another element.
export function purposeOf(element) {
  const control = element.control ?? element;
  const attributes = [control, control.form].flatMap((each) => MEANING.map((name) => each?.getAttribute(name)));
  const value = control.matches("button, [type=checkbox], [type=radio]") ? control.value : "";
  return [control.tagName, control.closest("[id]")?.getAttribute("id"), value, ...attributes].join(" ");
}

function boxesIn(place, selector) {
  const edge = innerHeight;
  // A browser finds the elements of one simple selector much faster than those of a list.
  return selector.split(", ").flatMap((each) => [...place.querySelectorAll(each)])
    // Measuring the old entries of a long log would make the browser lay them all out.
    .filter((element) => element.checkVisibility?.({ contentVisibilityAuto: true }) !== false)
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.height && box.bottom > 0 && box.top < edge);
}

export function takeSnapshot(place = document.querySelector("dialog[open]") ?? document) {
  const controls = boxesIn(place, CONTROLS).map((control) => ({ ...control, purpose: purposeOf(control.element) }));
  return { controls, covers: boxesIn(place, COVERS) };
}

export function standsAt({ controls, covers }, purpose, { x, y }) {
  const isHit = ({ box }) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;
  const cover = covers.find(isHit)?.element;
  return controls.some((control) => control.purpose === purpose && isHit(control) && (!cover || cover.contains(control.element)));
}
