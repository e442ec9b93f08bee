// Open costs: settling those of one check alike, and the chance of fallout on each die.

import "./open-cost.js";
import "./stakes.js";

const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
// For each form, its newest question. An earlier answer may arrive later.
const questions = new WeakMap();

function markGroups() {
  const costs = [...document.querySelectorAll("#prompts > [data-group]")];
  for (const cost of costs) {
    const group = costs.filter((other) => other.dataset.group === cost.dataset.group);
    cost.toggleAttribute("data-js-together", group.length > 1);
    cost.querySelector("[data-group-size]")?.replaceChildren(group.length);
  }
}

async function showRisks(form) {
  const chosen = new FormData(form);
  const track = chosen.get("track");
  const query = new URLSearchParams({ track, pierce: chosen.has("pierce") });
  questions.set(form, query);
  let risks = {};
  if (track && track !== "toughness") {
    const response = await fetch(`${form.dataset.risksAt}?${query}`).catch(() => null);
    if (response?.ok) risks = (await response.json()).fallout;
  }
  if (questions.get(form) !== query) return;
  for (const place of form.querySelectorAll("[data-risk]")) {
    const risk = risks[place.dataset.risk];
    const [ways, all = 1] = risk?.split("/") ?? [];
    place.textContent = risk ? percent.format(ways / all) : "";
  }
  form.toggleAttribute("data-js-risks", "d3" in risks);
}

function settleAlike({ target, detail: { ctx: { request } } }) {
  if (request.submitter?.name !== "alike") return;
  const choice = request.submitter.value;
  request.action = target.dataset.settlesAll;
  if (choice === "number") return;
  request.body.delete("amount");
  if (choice === "stakes") request.body.delete("track");
  if (["stakes", "weapon", "waive"].includes(choice)) request.body.set(choice, "true");
  else request.body.set("amount", choice);
}

document.addEventListener("htmx:config:request", settleAlike, true);
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-risks-at] :is([name=track], [name=pierce])")) showRisks(target.form);
});
document.addEventListener("zwielicht:updated", () => {
  markGroups();
  for (const form of document.querySelectorAll("[data-risks-at]")) if (form.querySelector("[name=track]:checked")) showRisks(form);
});
markGroups();
