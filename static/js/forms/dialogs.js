// One modal dialog, filled by htmx. No push ever touches it.

import { adoptFields } from "./autosave.js";
import { rememberFocus } from "../lib/focus.js";

const dialog = document.getElementById("dialog");
let address = null;
let restoreFocus = null;

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target !== dialog || ctx.response.status >= 400) return;
  address = ctx.request.action;
  if (!dialog.open) {
    restoreFocus = rememberFocus();
    dialog.showModal();
  }
  if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes]")) dialog.close();
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  dialog.replaceChildren();
  adoptFields();
  restoreFocus();
});

// After a control with data-stays, even if an earlier reload has taken that off the page.
export const reloadDialog = () => dialog.open && htmx.ajax("GET", address, { target: dialog, swap: "innerHTML" });

dialog.addEventListener("zwielicht:done", ({ target }) => "stays" in target.dataset || dialog.close());
