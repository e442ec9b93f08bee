// Beside a sheet, the cards of a large party are fetched when they come into view.

import { page } from "../lib/page.js";
import { showPresence } from "./presence.js";

const RETRY_MS = 3000;

async function load(card) {
  if (!card.dataset.cardAt) return;
  try {
    const response = await fetch(card.dataset.cardAt + (page.viewAs ? `?as=${page.viewAs}` : ""));
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    const text = await response.text();
    // A card that was pushed meanwhile may be newer, and later pushes keep it fresh.
    if (!card.dataset.cardAt || !card.isConnected) return;
    await htmx.swap({ sourceElement: card, target: card, swap: "outerMorph", text });
    showPresence();
  } catch {
    setTimeout(() => watcher.observe(card), RETRY_MS);
  }
}

const watcher = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    watcher.unobserve(target);
    load(target);
  }
});

document.querySelectorAll("[data-card-at]").forEach((card) => watcher.observe(card));
