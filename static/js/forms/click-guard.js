// No control takes a click that was aimed at what stood in its place a moment before.

import { CONTROLS, purposeOf, standsAt, takeSnapshot } from "./layout-snapshot.js";
import { announce, fromTemplate } from "../lib/page.js";

// Longer than a slow double click, and than it takes to notice a move and hold back.
const REACTION_MS = 600;
const SAME_SPOT_PX = 30;
const HINT_MS = 2500;

let snapshot = takeSnapshot();
// A new page has moved everything but the header.
let changes = [{ before: takeSnapshot(document.querySelector(".top")), after: snapshot, at: performance.now() }];
let changedAt = null;
let pressedAt = null;
let ownClick = null;
let lastClick = null;
let removeHint = null;

function measure() {
  const before = snapshot;
  snapshot = takeSnapshot();
  if (changedAt !== null) changes.push({ before, after: snapshot, at: changedAt, ownClick });
  changedAt = ownClick = null;
  forgetOldChanges();
}

const measureIfChanged = () => changedAt === null || measure();

function forgetOldChanges() {
  const since = (pressedAt ?? performance.now()) - REACTION_MS;
  changes = changes.filter(({ at }) => at > since);
}

function noteChange() {
  if (changedAt === null) requestAnimationFrame(measureIfChanged);
  changedAt = performance.now();
}

// These take no room and hold no control.
const movesNothing = (node) => node.closest?.("#stage, #announcer, .board-map");
const isHarmless = ({ target, attributeName }) => attributeName === "data-js-new" || movesNothing(target);

// What a click does at once, such as opening a menu, surprises only the second half of a double click.
const isExpected = ({ ownClick }, { x, y }) => ownClick && Math.hypot(ownClick.x - x, ownClick.y - y) > SAME_SPOT_PX;

function hasJustArrived(control, point) {
  const purpose = purposeOf(control);
  return changes.some(
    (change) => !isExpected(change, point) && standsAt(change.after, purpose, point) && !standsAt(change.before, purpose, point),
  );
}

// Gives the control, if the event was kept from it. A click by the keyboard has no `detail`.
function stopIfMisaimed(event) {
  measureIfChanged();
  forgetOldChanges();
  const control = event.target.closest(CONTROLS);
  if (!control || !event.detail || !hasJustArrived(control, { x: event.clientX, y: event.clientY })) return null;
  event.preventDefault();
  event.stopImmediatePropagation();
  return control;
}

function showHint(control, { clientX: x, clientY: y }) {
  removeHint?.();
  const hint = fromTemplate("moved-template");
  const outlined = control.closest(".chip") ?? control;
  hint.style.setProperty("--x", `${x}px`);
  hint.style.top = `${y}px`;
  hint.classList.toggle("below", y < innerHeight / 4);
  (control.closest("dialog") ?? document.body).prepend(hint);
  outlined.dataset.jsMoved = "";
  announce(hint.textContent);
  const timer = setTimeout(() => removeHint(), HINT_MS);
  removeHint = () => {
    clearTimeout(timer);
    hint.remove();
    delete outlined.dataset.jsMoved;
  };
}

// A double click did what was meant, and "press it again" would take that back.
const isSecondHalf = ({ clientX: x, clientY: y }) =>
  lastClick && performance.now() - lastClick.at < REACTION_MS && Math.hypot(lastClick.x - x, lastClick.y - y) <= SAME_SPOT_PX;

const listen = (type, listener) => addEventListener(type, listener, true);

listen("pointerdown", () => {
  pressedAt = performance.now();
  measure();
});
listen("pointercancel", () => (pressedAt = null));

// A field takes the focus, and a drop-down opens, before the click.
listen("mousedown", (event) => {
  // What is typed next is not meant for the field that had the focus either.
  if (stopIfMisaimed(event)?.matches("input, textarea, label")) document.activeElement.blur();
});

listen("click", (event) => {
  const stopped = stopIfMisaimed(event);
  pressedAt = null;
  if (stopped) return isSecondHalf(event) || showHint(stopped, event);
  lastClick = { x: event.clientX, y: event.clientY, at: performance.now() };
  removeHint?.();
  if (event.detail) ownClick = { x: event.clientX, y: event.clientY };
  noteChange();
  // Before the server can answer, which would be no part of what the click did at once.
  setTimeout(measureIfChanged);
});

// Scrolling is the person's own aiming, so it only renews the snapshot.
listen("scroll", measure);
for (const type of ["input", "resize"]) listen(type, noteChange);
listen("animationend", ({ target }) => movesNothing(target) || noteChange());
document.fonts.addEventListener("loadingdone", noteChange);
const observer = new MutationObserver((records) => records.every(isHarmless) || noteChange());
observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
