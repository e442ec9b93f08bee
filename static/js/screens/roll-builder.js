// Keeps the roll builder's choices and odds in step, whoever or whatever changes them.

import "./costs.js";
import "./effects.js";
import "./odds.js";
import "./real-dice.js";
import "./picks.js";
import "./requested-roll.js";
import "./usual-weapon.js";

const builder = document.getElementById("builder");

function refresh() {
  for (const spent of builder.querySelectorAll("[name=weapon]:disabled")) spent.checked = false;
  // An opponent who has left the scene takes its radio button along.
  if (!builder.querySelector("[name=against]:checked")) builder.querySelector("[data-sends=difficulty]")?.click();
  builder.dispatchEvent(new Event("change", { bubbles: true }));
}

// Without an opponent the weapons are hidden, and a hidden choice must not return with the next one.
function dropWeaponWithoutOpponent() {
  if (builder.querySelector("[data-sends=npc]:checked") || builder.closest("[data-js-asked~=npc]")) return;
  for (const weapon of builder.querySelectorAll("input[name=weapon], #builder-added input")) weapon.checked = false;
}

// The button stands outside the form, and says which roll it makes.
function markSecret() {
  builder.parentElement.toggleAttribute("data-js-secret", builder.elements.secret.checked);
}

if (builder) {
  builder.addEventListener("change", markSecret);
  builder.addEventListener("change", dropWeaponWithoutOpponent);
  builder.addEventListener("zwielicht:done", refresh);
  builder.addEventListener("zwielicht:pushed", refresh, true);
  document.addEventListener("zwielicht:reconnected", refresh);
}
