// A tap on the sheet puts a skill, a domain, a mastery or a weapon into the roll.

import { noteFor, toast } from "../forms/problems.js";
import { words } from "../lib/page.js";
import { showPane } from "./panes.js";
import { askedIn } from "./usual-weapon.js";

const builder = document.getElementById("builder");

/** @param {string} selector @returns {HTMLInputElement | null} */
const choice = (selector) => builder?.querySelector(selector) ?? null;

/** @param {HTMLElement} pick */
const choiceOf = (pick) => choice(`#${pick.dataset.picks}`);

/** The words of what the GM has set, while the builder answers a request. */
const asked = () => builder && askedIn(builder)?.split(" ");

/** @param {HTMLInputElement} box */
function isSettled(box) {
  const sets = asked();
  return sets && (box.name === "weapon" ? !sets.includes("npc") : sets.includes(box.name));
}

/** Says whether there is anybody to attack. */
function aim() {
  if (asked()) return true;
  const opponent = choice("[data-sends=npc]:checked") ?? choice("[data-sends=npc]");
  opponent?.click();
  if (opponent && !choice("[name=skill]:checked")) choice("[data-fights]")?.click();
  return Boolean(opponent);
}

/** @param {HTMLInputElement} box */
function put(box) {
  if (isSettled(box)) return toast(noteFor(words.setByGm));
  const isWeapon = box.name === "weapon";
  if (isWeapon && !aim()) return toast(noteFor(words.noOpponent));
  // Where Play is in view, a second tap takes it out again.
  const mayUntick = builder?.offsetParent && !isWeapon;
  if (!box.checked || mayUntick) box.click();
  if (!builder?.offsetParent) {
    showPane("play", { fromTop: true });
    box.focus({ preventScroll: true });
  }
}

function markPicks() {
  for (const pick of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-picks]"))) {
    pick.toggleAttribute("data-js-picked", Boolean(choiceOf(pick)?.checked));
  }
}

builder?.addEventListener("change", markPicks);
document.addEventListener("click", ({ target }) => {
  const pick = target instanceof Element && target.closest("[data-picks]");
  const box = pick instanceof HTMLElement && choiceOf(pick);
  if (box) put(box);
});
