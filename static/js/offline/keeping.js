// Starts the worker that keeps a player's copy, and tells it when the campaign has changed.
// The worker looks by itself whenever a page is opened.

import { page } from "../lib/page.js";

// What has been taken back should not stay on the device. A roll can wait.
const AT_ONCE_MS = 1000;
const AT_LEISURE_MS = 30_000;
const URGENT_KINDS = ["undo", "session_ended"];

const workers = navigator.serviceWorker;
let dueAt = Infinity;
/** @type {number | undefined} */
let timer;

function keep() {
  clearTimeout(timer);
  dueAt = Infinity;
  workers.ready.then(({ active }) => active?.postMessage("keep"));
}

/** @param {number} delay */
function keepWithin(delay) {
  if (dueAt <= Date.now() + delay) return;
  dueAt = Date.now() + delay;
  clearTimeout(timer);
  timer = setTimeout(keep, delay);
}

if (workers && page.role === "player") {
  // Where the browser forbids workers, there is the file to take along.
  workers.register("/worker.js").catch(() => {});
  if (!workers.controller) keep();
  document.addEventListener("zwielicht:updated", () => keepWithin(AT_LEISURE_MS));
  document.addEventListener("zwielicht:reconnected", () => keepWithin(AT_ONCE_MS));
  document.addEventListener("zwielicht:refused", () => keepWithin(AT_ONCE_MS));
  document.addEventListener("zwielicht:news", (event) => {
    /** @type {HTMLElement[]} */
    const steps = /** @type {CustomEvent} */ (event).detail.steps;
    if (steps.some(({ dataset }) => URGENT_KINDS.includes(`${dataset.kind}`))) keepWithin(AT_ONCE_MS);
  });
  const journalNews = document.getElementById("journal-news");
  journalNews?.addEventListener(
    "zwielicht:pushed",
    () => journalNews.dataset.pages === "all" && keepWithin(AT_ONCE_MS),
  );
  document.addEventListener("visibilitychange", () => document.hidden && dueAt < Infinity && keep());
}
