// The pages of game sessions, which no push redraws.

import { saveWithin } from "../forms/autosave.js";
import "./ending.js";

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
