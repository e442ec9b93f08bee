// The guide's last step: the four abilities, the toughness that they give, and the character dice.

import { keep } from "./guide.js";

/** @param {HTMLElement} spread */
function runSpread(spread) {
  const abilities = [...spread.querySelectorAll("input")];
  const dice = [...spread.querySelectorAll("select")];

  /** @param {HTMLInputElement} field Its placeholder is the suggestion. */
  const pointsIn = (field) =>
    Math.min(Math.max(Math.trunc(Number(field.value || field.placeholder)), 0), Number(field.max));

  function draw() {
    const points = abilities.map(pointsIn);
    const numbers = {
      total: points.reduce((sum, each) => sum + each),
      toughness: points.reduce((sum, each) => sum + Math.floor(each / 2), Number(spread.dataset.base)),
    };
    for (const [name, number] of Object.entries(numbers)) {
      const place = spread.querySelector(`[data-shows=${name}]`);
      if (place && place.textContent !== String(number)) place.textContent = String(number);
    }
    const isAsSuggested = abilities.every((field) => pointsIn(field) === Number(field.placeholder));
    spread.querySelector("[data-suggests]")?.toggleAttribute("hidden", isAsSuggested);
    return isAsSuggested;
  }

  // A spread of one's own is kept as a whole. One that is as suggested follows a change of class.
  function keepPoints() {
    const isAsSuggested = draw();
    keep(Object.fromEntries(abilities.map((field) => [field.id, isAsSuggested ? "" : String(pointsIn(field))])));
  }

  /** @param {HTMLSelectElement} changed The others give way to it, so that the three stay in order. */
  function keepDice(changed) {
    const place = dice.indexOf(changed);
    for (const [at, die] of dice.entries()) {
      if ((at - place) * (die.selectedIndex - changed.selectedIndex) < 0) die.value = changed.value;
    }
    keep(Object.fromEntries(dice.map((die) => [die.id, die.value])));
  }

  /**
   * @param {HTMLInputElement} field
   * @param {number} points
   */
  function enter(field, points) {
    field.value = String(points);
    field.value = String(pointsIn(field));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  spread.addEventListener("input", ({ target }) =>
    target instanceof HTMLSelectElement ? keepDice(target) : keepPoints(),
  );
  spread.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const field = target.closest(".stepper")?.querySelector("input");
    if (field) return enter(field, pointsIn(field) + Number(target.dataset.step));
    for (const each of abilities) enter(each, Number(each.placeholder));
    // The button has gone, and a field would bring up a phone's keyboard.
    spread.focus({ preventScroll: true });
  });
  // A form is reset once it is sent, which would show other numbers until the sheet has loaded.
  spread.closest("form")?.addEventListener("reset", (event) => event.preventDefault());
  draw();
}

const spread = document.getElementById("spread");
if (spread) runSpread(spread);
