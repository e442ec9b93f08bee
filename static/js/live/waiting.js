// Says what waits and how much, and how much of that is below the edge of its list.

import { mark, showText } from "../lib/page.js";
import { showWhatIsNeeded } from "../screens/when-needed.js";

const list = document.querySelector(".waiting");
const below = document.getElementById("waits-below");
const badges = document.querySelectorAll("[data-counts]");

export const urgent = () => [...(list?.querySelectorAll(".prompt:not(.pending)") ?? [])];

function hiddenBelow() {
  const edge = list.getBoundingClientRect().bottom;
  const isMostlyBelow = ({ top, height }) => top + height / 2 > edge;
  return urgent().filter((prompt) => isMostlyBelow(prompt.getBoundingClientRect()));
}

function showBelow() {
  const count = hiddenBelow().length;
  below.toggleAttribute("hidden", !count);
  showText(below.querySelector("b"), count);
}

export function showWaiting() {
  // The last result says itself that its cost is open.
  const told = `prompt-${document.getElementById("last-result")?.dataset.openCost}`;
  for (const cost of list?.querySelectorAll(".pending[data-kind=cost]") ?? []) cost.toggleAttribute("data-js-told", cost.id === told);
  const kinds = new Set([...(list?.querySelectorAll(".prompt:not([data-js-told])") ?? [])].map((prompt) => prompt.dataset.kind));
  for (const place of [list, document.documentElement]) mark(place, "data-js-waits", [...kinds].join(" "));
  for (const badge of badges) showText(badge, urgent().length || "");
  showWhatIsNeeded();
  if (below) showBelow();
}

if (below) {
  below.addEventListener("click", () => {
    const heading = list.querySelector("h2").getBoundingClientRect();
    list.scrollBy(0, hiddenBelow()[0].getBoundingClientRect().top - heading.bottom);
  });
  list.addEventListener("scroll", showBelow);
  new ResizeObserver(showBelow).observe(list);
}
showWaiting();
