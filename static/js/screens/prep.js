// The prep on the dashboard: more room for it, and an editor that outlasts a session's start and end.

import { saverOf } from "../forms/autosave.js";
import { mark } from "../lib/page.js";
import "./link-preview.js";

const { htmx } = /** @type {any} */ (globalThis);

const column = document.querySelector(".at-hand");
const prep = document.getElementById("prep");
let isEnlarged = false;
/** The other prep that takes this one's place once its editor is closed. @type {Element | null} */
let waiting = null;

const openEditor = () => prep?.querySelector(".editor[open]");

// Writing needs the room too.
function fitColumn() {
  mark(column, "data-js-large-prep", isEnlarged || openEditor() ? "large" : "");
}

/** A session that starts takes the text along, so the editor goes on with it there. @param {Event} event */
function keepEditor(event) {
  const pushed = /** @type {CustomEvent<HTMLElement>} */ (event).detail;
  const [editor, next] = [openEditor(), pushed.querySelector(".editor")];
  waiting = null;
  if (!editor || !next || editor.id === next.id) return;
  if (editor.id.startsWith("prep-campaign")) {
    editor.id = next.id;
    saverOf(editor.querySelector("textarea")).moveTo(next.querySelector("textarea"));
  } else {
    waiting = pushed;
    event.preventDefault();
  }
}

function followEditor() {
  fitColumn();
  if (!waiting || openEditor()) return;
  htmx.swap({ sourceElement: prep, target: prep, swap: "outerMorph", text: waiting.outerHTML });
  waiting = null;
}

prep?.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#prep-size"))) return;
  isEnlarged = !isEnlarged;
  fitColumn();
});
prep?.addEventListener("toggle", followEditor, true);
prep?.addEventListener("zwielicht:pushing", keepEditor);
