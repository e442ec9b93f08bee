// The editor of a prepared scene: it stays open and up to date while parts come and go.

import "./scene-finder.js";
import { saveWithin } from "../forms/autosave.js";
import { rememberFocus } from "../lib/focus.js";

const { htmx } = /** @type {any} */ (globalThis);
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
const openEditor = () => document.getElementById("scene-editor");

let latest = 0;

// No push reaches a dialog, so it fetches its parts. What is being typed or saved stays.
async function redraw() {
  const editor = openEditor();
  if (!editor) return;
  const number = ++latest;
  const response = await fetch(String(editor.dataset.parts), { headers: { "HX-Request": "true" } }).catch(() => null);
  const fetched = document.createElement("template");
  fetched.innerHTML = response?.ok ? await response.text() : "";
  if (number !== latest) return;
  const restoreFocus = rememberFocus();
  for (const part of fetched.content.children) {
    const old = document.getElementById(part.id);
    if (old) await htmx.swap({ sourceElement: old, target: old, swap: "outerMorph", text: part.outerHTML });
  }
  restoreFocus();
  // A list that has grown pushes its box down.
  editor.querySelector(".finder :focus")?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} button */
function noteWayBack(button) {
  const shelf = button.closest(".group")?.querySelector(".way-back");
  const template = /** @type {HTMLTemplateElement} */ (button.nextElementSibling);
  // On the button itself, as a push may take its line away before the answer comes.
  button.addEventListener(
    "zwielicht:done",
    () => {
      shelf?.replaceChildren(template.content.cloneNode(true));
      htmx.process(shelf);
    },
    { once: true },
  );
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("#scene-editor [data-removes]");
  if (button instanceof HTMLElement) noteWayBack(button);
});

document.addEventListener("zwielicht:done", (event) => {
  const source = /** @type {HTMLElement} */ (event.target);
  if (!source.dataset.editor) return;
  const address = source.dataset.editor.replace("/0/", `/${/** @type {CustomEvent} */ (event).detail.id}/`);
  htmx.ajax("GET", address, { target: dialog, swap: "innerHTML" });
});

document.addEventListener("htmx:after:swap", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.ctx.target !== dialog) return;
  openEditor()?.addEventListener("change", ({ target }) => {
    if (target instanceof Element && target.matches(".brought [data-save]")) saveWithin(target).then(redraw);
  });
  openEditor()?.addEventListener("zwielicht:done", (done) => {
    // Or the dialog would close.
    done.stopPropagation();
    const source = /** @type {HTMLElement} */ (done.target);
    if (source.matches(".way-back > *")) {
      /** @type {HTMLElement} */ (source.closest(".group")).focus();
      source.remove();
    }
    redraw();
  });
});

document.getElementById("prepared-scenes")?.addEventListener("zwielicht:pushed", redraw);
