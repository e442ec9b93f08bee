// The dialog that ends a session. Its clocks move only in the form, until that is sent.

import { toast } from "../forms/problems.js";
import { fromTemplate, page } from "../lib/page.js";

/** @param {Element} clock @param {number} by */
function move(clock, by) {
  const field = /** @type {HTMLInputElement} */ (clock.querySelector("input"));
  field.stepUp(by);
  const { value, min, max } = field;
  clock.classList.toggle("moved", value !== min);
  clock.classList.toggle("full", value === max);
  clock.querySelector(".slices")?.setAttribute("stroke-dasharray", `${value} ${max}`);
  clock.querySelector("output")?.replaceChildren(value === min ? `${min}/${max}` : `${min} → ${value}/${max}`);
  clock.querySelector("[data-moves='-1']")?.setAttribute("aria-disabled", String(value === min));
  clock.querySelector("[data-moves='1']")?.setAttribute("aria-disabled", String(value === max));
}

/** A second press unticks them again. @param {Element} group */
function tickAll(group) {
  const boxes = [...group.querySelectorAll("input")];
  const checked = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = checked;
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("#ending button") : null;
  if (!button?.parentElement) return;
  if (button.matches("[data-moves]")) move(button.parentElement, Number(button.getAttribute("data-moves")));
  if (button.matches("[data-ticks-all]")) tickAll(button.parentElement);
});

document.addEventListener("zwielicht:done", (event) => {
  if (!(event.target instanceof Element && event.target.matches("#ending"))) return;
  const notice = fromTemplate("ended-template");
  // The list of sessions is not live, and would go on showing this one as running.
  if (page.screen === "journal") location.assign(notice.querySelector("a").href);
  else toast(notice);
});
