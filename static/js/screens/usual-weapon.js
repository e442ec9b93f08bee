// The fighting skill against an opponent ticks one's usual weapon, so that a hit deals damage.

import { inStorage } from "../lib/storage.js";

/** For each form: the weapon that this script ticked and for which request, and whether the roller has said no.
 * @type {WeakMap<HTMLFormElement, { ticked?: HTMLInputElement, asked?: string | null, declined?: boolean }>} */
const states = new WeakMap();

/** @param {HTMLFormElement} form @param {string} selector @returns {HTMLInputElement[]} */
const boxes = (form, selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];

/** @param {HTMLFormElement} form */
const memoryOf = (form) => `usual weapon ${form.dataset.character}`;

/** What the GM has set in a request. It stands in place of the roller's choice. @param {HTMLElement} form */
export const askedIn = (form) => form.dataset.sets ?? form.closest(".check")?.getAttribute("data-js-asked");

/** @param {HTMLFormElement} form */
function isFight(form) {
  const asked = askedIn(form)?.split(" ");
  const fights = asked?.includes("skill") ? asked.includes("fight") : form.querySelector("[data-fights]:checked");
  return Boolean(fights && (asked ? asked.includes("npc") : form.querySelector("[data-sends=npc]:checked")));
}

/** The one of the last fight on this device, or else the strongest. @param {HTMLFormElement} form */
function usualWeapon(form) {
  const ready = boxes(form, "[data-usual]:enabled").sort((a, b) => Number(b.dataset.usual) - Number(a.dataset.usual));
  const last = inStorage(() => localStorage.getItem(memoryOf(form)));
  return ready.find(({ value }) => value === last) ?? ready[0];
}

/** @param {HTMLFormElement} form @param {HTMLInputElement} [changed] */
function arm(form, changed) {
  const state = states.get(form) ?? {};
  states.set(form, state);
  if (changed?.name === "weapon") Object.assign(state, { ticked: undefined, declined: !changed.checked });
  const isAnotherCheck = changed?.name === "skill" || askedIn(form) !== state.asked;
  state.asked = askedIn(form);
  if (isAnotherCheck) state.declined = false;
  if (isFight(form)) {
    const [chosen] = boxes(form, "[name=weapon]:checked");
    // Words that are left over from an argument are no choice for a fight.
    if (state.declined || (chosen && !(isAnotherCheck && chosen.value === "words"))) return;
    if (chosen) chosen.checked = false;
    state.ticked = usualWeapon(form);
    state.ticked.checked = true;
  } else if (isAnotherCheck && state.ticked) {
    // Sneaking past a guard is no attack.
    state.ticked.checked = false;
    state.ticked = undefined;
  }
}

/** @param {EventTarget | null} target @returns {HTMLFormElement | null} */
const formOf = (target) => (target instanceof Element ? target.closest("form[data-arms]") : null);

// In the capturing phase, so that the odds are asked for with the weapon.
document.addEventListener(
  "change",
  ({ target }) => {
    const form = formOf(target);
    if (form) arm(form, target instanceof HTMLInputElement ? target : undefined);
  },
  true,
);

document.addEventListener("htmx:after:swap", () => {
  const form = formOf(document.getElementById("answer"));
  if (form && !states.has(form)) form.dispatchEvent(new Event("change"));
});

document.addEventListener(
  "submit",
  ({ target }) => {
    const form = formOf(target);
    if (!form) return;
    const [weapon] = boxes(form, "[data-usual]:checked:not([value=unarmed])");
    if (weapon && isFight(form)) inStorage(() => localStorage.setItem(memoryOf(form), weapon.value));
    Object.assign(states.get(form) ?? {}, { declined: false });
  },
  true,
);
