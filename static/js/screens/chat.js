// The chat box: as whom it speaks, and how it takes several lines.

import { fit } from "../forms/growing.js";
import { page } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";
import "./whispers.js";

const SPEAKER = `speaker ${page.campaign} ${page.seat}`;
// What fits beside the buttons, in a narrow column.
const SHORT = 18;

const box = document.querySelector("#chat textarea");
const speakers = document.getElementById("speakers");
const hasNoShiftKey = matchMedia("(pointer: coarse)");

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLFormElement} form
 */
function takeSeveralLines(box, form) {
  // On a phone, Enter sends a single line, and goes on with a text that has several.
  const entersNewLine = () => hasNoShiftKey.matches && box.value.includes("\n");
  const follow = () => {
    const isLong = box.value.includes("\n") || box.value.length > (hasNoShiftKey.matches ? 0 : SHORT);
    // It stays wide until it is empty again, so that it does not jump under the fingers.
    if (isLong || !box.value) form.toggleAttribute("data-js-long", isLong);
    box.enterKeyHint = entersNewLine() ? "enter" : "send";
    fit(box);
  };
  box.addEventListener("keydown", (event) => {
    const isForced = event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || (entersNewLine() && !isForced)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  document.getElementById("new-line")?.addEventListener("click", () => {
    box.focus();
    // This keeps the browser's own undo, and tells the field that it was typed in.
    document.execCommand("insertText", false, "\n");
  });
  box.addEventListener("input", follow);
  form.addEventListener("zwielicht:done", follow);
  follow();
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLFormElement} form
 * @param {HTMLSelectElement} speakers
 */
function speakAsChosen(box, form, speakers) {
  const ownPlaceholder = box.placeholder;
  let chosen = inStorage(() => localStorage.getItem(SPEAKER)) ?? "";
  const show = () => {
    speakers.disabled = form.hasAttribute("data-js-busy");
    speakers.value = chosen;
    // A post that was begun for somebody who has left is refused, and not sent under another name.
    if (speakers.selectedIndex < 0 && !box.value) chosen = speakers.value = "";
    const name = chosen ? (speakers.selectedOptions[0]?.text ?? "?") : "";
    box.placeholder = name ? `${box.dataset.as}`.replace("{name}", () => name) : ownPlaceholder;
    const label = speakers.previousElementSibling;
    label?.setAttribute("data-initial", [...name][0]?.toUpperCase() ?? "");
    label?.setAttribute("data-name", name);
    form.toggleAttribute("data-js-in-character", name !== "");
  };
  speakers.addEventListener("change", () => {
    chosen = speakers.value;
    if (!page.viewAs) inStorage(() => localStorage.setItem(SPEAKER, chosen));
    show();
  });
  form.addEventListener("htmx:config:request", (event) => {
    const [model, id] = chosen.split(":");
    if (id && event.target === form) /** @type {CustomEvent} */ (event).detail.ctx.request.body.set(model, id);
  });
  // Lines that wait for their turn go out under the name that they were entered for.
  new MutationObserver(show).observe(form, { attributeFilter: ["data-js-busy"] });
  speakers.addEventListener("zwielicht:pushed", show);
  show();
}

if (box instanceof HTMLTextAreaElement && box.form && speakers instanceof HTMLSelectElement) {
  takeSeveralLines(box, box.form);
  speakAsChosen(box, box.form, speakers);
}
