// Tells the style sheets what the table has a use for. As `:has()` on the whole page, these
// questions would be asked again at every change to it.

import { mark } from "../lib/page.js";

const log = document.getElementById("log");
const waiting = document.querySelector(".dashboard .waiting");

/** @param {string} selector */
const has = (selector) => document.querySelector(selector) !== null;

function lacking() {
  const lacks = {
    clock: !has("#clocks .clock:not(.full)"),
    party: !has("#pane-party .card"),
    target: !has("#clocks .clock") && !has(".opponents .npc"),
    toughness: has(".without-toughness"),
  };
  return Object.entries(lacks).flatMap(([name, isLacking]) => (isLacking ? name : []));
}

const isFiltered = () => has("#log-filters option:not([value='']):checked");

// While nothing waits and the whole log fits its first page, a GM is offered the next first step.
function firstStep() {
  if (has("#older-entries") || has("#log > li:nth-child(31)") || isFiltered()) return "";
  if (!has(".dashboard .card") || has(".dashboard .prompt")) return "";
  if (!has("#log [data-kind=check]")) return "roll";
  return has("#log [data-kind=page_shown]") ? "" : "handout";
}

export function showWhatIsNeeded() {
  mark(document.body, "data-js-lacks", lacking().join(" "));
  if (waiting) mark(waiting, "data-js-first-step", firstStep());
  if (log?.childElementCount) mark(log, "data-js-empty", "");
  else mark(log, "data-js-empty", isFiltered() ? "filtered" : "unfiltered");
}

document.addEventListener("htmx:after:swap", (event) => {
  // A push swaps without a request, and asks once when it is through.
  if (/** @type {CustomEvent} */ (event).detail.ctx.request) showWhatIsNeeded();
});
document.getElementById("log-filters")?.addEventListener("change", showWhatIsNeeded);
showWhatIsNeeded();
