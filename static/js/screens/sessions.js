// A session's summary and prep, on pages and in dialogs that no push redraws.

import { saveWithin } from "../forms/autosave.js";
import "./missed.js";
import { page } from "../lib/page.js";

// Closing the editor shows what was typed, formatted.
document.addEventListener("toggle", async ({ target: editor }) => {
  if (!editor.matches("details[data-source]") || editor.open) return;
  if (await saveWithin(editor)) return void (editor.open = true);
  const response = await fetch(editor.dataset.source).catch(() => null);
  if (!response?.ok) return void (editor.open = true);
  const shown = editor.nextElementSibling;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(shown.id);
  if (!fresh) return;
  shown.replaceChildren(...fresh.childNodes);
  htmx.process(shown);
}, true);

// A session that starts takes the prep with it, down to the last word typed.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.matches("[data-after-saving]")) return;
  ctx.fetch = async (address, options) => {
    const refused = await saveWithin(document.body);
    if (!refused) return fetch(address, options);
    refused.focus();
    throw new DOMException("A field is not saved.", "AbortError");
  };
});

// The list of sessions is not live, so ending one in a dialog leads on to its page.
document.addEventListener("zwielicht:done", ({ target, detail }) => {
  if (detail?.kind === "session_ended" && !page.screen && !target.dataset.then) location.assign(`/sessions/${detail.data.session.id}/`);
});
