// The preview of what a link in the prep names.

import { noteFor, toast } from "../forms/problems.js";
import { words } from "../lib/page.js";

const GAP_PX = 6;
const { htmx } = /** @type {any} */ (globalThis);

const preview = document.getElementById("preview");

/** The address that the preview shows, or is about to. */
let address = "";
/** @type {Promise<Response> | null} */
let newestRequest = null;
/** A text may be drawn anew meanwhile, so this is found again by its address. @type {Element | null} */
let text = null;

const linkOf = () => [...(text?.querySelectorAll("a") ?? [])].find((link) => link.dataset.preview === address);

/** Says whether it could. @param {HTMLElement} box @param {string} swap */
async function load(box, swap) {
  const request = fetch(address, { headers: { "HX-Request": "true" }, cache: "no-store" });
  newestRequest = request;
  const html = await request.then((response) => (response.ok ? response.text() : null)).catch(() => null);
  if (newestRequest !== request) return false;
  if (html === null && box.hidden) toast(noteFor(words.offline));
  if (html !== null) await htmx.swap({ sourceElement: box, target: box, swap, text: html });
  return html !== null && newestRequest === request;
}

/** On the side of the link that has more room, so that its line stays in view. @param {HTMLElement} box @param {Element} link */
function placeBeside(box, link) {
  const { top, bottom, left } = link.getBoundingClientRect();
  const isAbove = top > innerHeight - bottom;
  const frame = (link.closest(".pane, .leaf") ?? document.body).getBoundingClientRect();
  const rightmost = Math.min(frame.right, innerWidth) - box.offsetWidth - GAP_PX;
  Object.assign(box.style, {
    left: `${Math.max(GAP_PX, Math.min(left, rightmost))}px`,
    top: isAbove ? "auto" : `${bottom + GAP_PX}px`,
    bottom: isAbove ? `${innerHeight - top + GAP_PX}px` : "auto",
    maxHeight: `${(isAbove ? top : innerHeight - bottom) - 2 * GAP_PX}px`,
  });
}

/** @param {HTMLElement} box @param {HTMLAnchorElement} link */
async function open(box, link) {
  close(box);
  [address, text] = [String(link.dataset.preview), link.closest(".prose")];
  if (!(await load(box, "innerHTML"))) return;
  box.hidden = false;
  placeBeside(box, link.isConnected ? link : (linkOf() ?? box));
  box.focus({ preventScroll: true });
}

/** @param {HTMLElement} box */
function close(box) {
  const hasFocus = box.contains(document.activeElement) || document.activeElement === document.body;
  if (address && hasFocus) linkOf()?.focus({ preventScroll: true });
  [address, newestRequest, box.hidden] = ["", null, true];
  box.replaceChildren();
}

/** @param {HTMLElement} box @param {MouseEvent} event */
function followClick(box, event) {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a[data-preview]");
  if (link instanceof HTMLAnchorElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (box.hidden || link.dataset.preview !== address) open(box, link);
    else close(box);
  } else if (!box.contains(target) || target.closest("#preview-close, a[data-journal]")) {
    close(box);
  }
}

if (preview) {
  document.addEventListener("click", (event) => followClick(preview, event));
  document.addEventListener("zwielicht:updated", () => preview.hidden || load(preview, "innerMorph"));
  // It has done its job, unless that was a clock's step, of which another may follow.
  preview.addEventListener("zwielicht:done", ({ target }) => {
    if (target instanceof Element && !target.closest(".clock")) close(preview);
  });
  // Before the journal can take the key.
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || preview.hidden) return;
      event.stopPropagation();
      close(preview);
    },
    true,
  );
  document.addEventListener("htmx:after:swap", (event) => {
    const { ctx } = /** @type {CustomEvent} */ (event).detail;
    if (ctx.target?.id === "dialog") close(preview);
  });
}
