// While the GM waits for a check of this sheet's character, the roll builder is the answer.
// So there is one pool on the screen, and one button that rolls it.

import { waitForLeader } from "./odds.js";

const builder = document.getElementById("builder");
const section = builder?.closest(".check");

// The prompt's id, or null for a check of one's own. Left undefined, it is the oldest request.
let wanted;
let answering;

function follow() {
  const requests = [...document.querySelectorAll(`#prompts > [data-asks="${builder.dataset.character}"]`)];
  if (!requests.length) wanted = undefined;
  const chosen = wanted === null ? undefined : (requests.find(({ id }) => id === wanted) ?? requests[0]);
  for (const request of requests) request.dataset.jsRequest = request === chosen ? "answering" : "aside";
  const hasChanged = chosen?.id !== answering?.id;
  answering = chosen;
  if (!hasChanged) return;
  if (chosen) section.dataset.jsAsked = chosen.dataset.sets;
  else delete section.dataset.jsAsked;
  // It is an attack only by a choice that was made for it, or by the fighting skill.
  if (section.matches("[data-js-asked~=npc]")) for (const weapon of builder.querySelectorAll("[name=weapon]")) weapon.checked = false;
  // By its value, the click guard knows that the button now rolls something else.
  document.getElementById("roll").value = chosen?.id ?? "";
  section.dataset.jsOdds = "unknown";
  waitForLeader(section);
  builder.dispatchEvent(new Event("change"));
}

// The server takes the GM's terms from the request, and passes over the hidden choices.
function redirect({ target, detail: { ctx: { request } } }) {
  if (!answering || !section.contains(target)) return;
  request.action = target === builder ? answering.dataset.rollAt : answering.dataset.oddsAt;
  const ticked = request.body.getAll("effects").filter((effect) => effect.includes(":"));
  request.body.delete("effects");
  for (const effect of ticked) request.body.append("effects", effect);
}

function choose({ target }) {
  const button = target.closest("[data-answers]");
  if (!button) return;
  wanted = button.dataset.answers || null;
  follow();
  document.getElementById("roll").focus();
}

if (builder) {
  document.addEventListener("htmx:config:request", redirect, true);
  document.addEventListener("click", choose);
  builder.addEventListener("zwielicht:done", () => {
    if (wanted === null) wanted = undefined;
    follow();
  });
  // The leader's roll changes the odds of those who follow.
  document.addEventListener("zwielicht:updated", () => {
    if (answering?.querySelector("[data-led]")) builder.dispatchEvent(new Event("change"));
  });
  new MutationObserver(follow).observe(document.getElementById("prompts"), { childList: true });
  // Not before htmx listens for the builder's changes.
  htmx.process(section);
  follow();
}
