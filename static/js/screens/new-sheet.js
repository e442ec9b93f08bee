// An empty sheet opens ready to be filled in. Its editors close once the character is played,
// because they cover the stress and the ways to recover.

import { isAboutThisSheet } from "../live/news.js";

const openedAtFirst = [...document.querySelectorAll(".part > .editor[open]")].map(({ id }) => id);

/** @param {Event} event */
function closeOncePlayed(event) {
  const [step] = /** @type {CustomEvent<{ steps: HTMLElement[] }>} */ (event).detail.steps;
  const entry = step.closest(".entry");
  if (!["check", "stress", "damage"].includes(String(step.dataset.kind))) return;
  if (!entry || !isAboutThisSheet(entry)) return;
  for (const id of openedAtFirst.splice(0)) {
    const editor = document.getElementById(id);
    const isInUse = editor?.querySelector(":focus, [data-js-note]");
    if (!isInUse) editor?.removeAttribute("open");
  }
}

document.addEventListener("zwielicht:news", closeOncePlayed);
