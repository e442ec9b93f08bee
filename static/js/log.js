// The log: its filters, a reading place that holds still, and news for those not looking at it.

import { showPane } from "./controls.js";
import { announce } from "./page.js";

const LATEST_MS = 9000;

const log = document.getElementById("log");
const filters = document.getElementById("log-filters");
const latest = document.getElementById("latest");
let latestTimer;

export function passesFilters(entry) {
  const wanted = filters ? [...new FormData(filters).values()].filter(Boolean) : [];
  return wanted.every((word) => entry.dataset.tags.split(" ").includes(word));
}

// A filter that is not set is left out of the request.
filters?.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  for (const [name, value] of [...ctx.request.body]) if (!value) ctx.request.body.delete(name);
});

// Runs a change to the page, and leaves the entry that somebody is reading where it was.
export async function holdingStill(change) {
  const scroller = log && getComputedStyle(log).overflowY === "auto" ? log : document.scrollingElement;
  const top = scroller === log ? log.getBoundingClientRect().top : 0;
  const isReadingBack = log?.offsetParent && log.firstElementChild?.getBoundingClientRect().top < top - 20;
  const anchor = isReadingBack && [...log.children].find((entry) => entry.getBoundingClientRect().top >= top);
  const before = anchor && anchor.getBoundingClientRect().top;
  await change();
  if (anchor) scroller.scrollTop += anchor.getBoundingClientRect().top - before;
}

export function tellNews(entry, steps) {
  const copies = steps.map((step) => step.querySelector(".step-body").cloneNode(true));
  for (const copy of copies) announce(copy.textContent.replace(/\s+/g, " ").trim());
  if (!latest || log.offsetParent || !copies.length) return;
  latest.dataset.entry = entry.id;
  latest.replaceChildren(...copies.slice(-2));
  latest.hidden = false;
  clearTimeout(latestTimer);
  latestTimer = setTimeout(() => (latest.hidden = true), LATEST_MS);
}

// Reading goes on at the first of the older entries.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (!ctx.target?.matches(".older")) return;
  const last = ctx.target.previousElementSibling;
  const readOn = () => last?.nextElementSibling?.focus({ preventScroll: true });
  log.addEventListener("htmx:after:settle", readOn, { once: true });
});

document.addEventListener("pointerdown", () => latest && (latest.hidden = true));

document.addEventListener("click", async (event) => {
  const id = event.target.closest("a[href^='#entry-']")?.hash.slice(1);
  if (!id) return;
  event.preventDefault();
  document.getElementById("dialog").close();
  showPane("log");
  if (!document.getElementById(id)) {
    filters.reset();
    const address = `${filters.getAttribute("hx-get")}?down_to=${id.slice("entry-".length)}`;
    await htmx.ajax("GET", address, { target: log, swap: "innerHTML" });
  }
  const entry = document.getElementById(id);
  entry?.scrollIntoView({ block: "center" });
  entry?.focus({ preventScroll: true });
});
