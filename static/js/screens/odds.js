// Keeps the odds of a form up to date, and never lets outdated ones pass for true.

import { clearProblems } from "../forms/problems.js";

const PAUSE_MS = 250;
const RETRY_MS = 3000;

// For each element that fetches odds: its newest request, and the timer for its next.
const fetchers = new WeakMap();

const frameOf = (fetcher) => fetcher.closest("[data-shows-odds]");
const formOf = (fetcher) => document.querySelector(fetcher.getAttribute("hx-include"));

function stateOf(fetcher) {
  if (!fetchers.has(fetcher)) fetchers.set(fetcher, {});
  return fetchers.get(fetcher);
}

function fetchIn(delay, fetcher) {
  const state = stateOf(fetcher);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => fetcher.isConnected && formOf(fetcher).dispatchEvent(new Event("change")), delay);
}

// Only odds that are up to date can say that the leader of a group check has yet to roll.
export function waitForLeader(frame) {
  const isAwaited = !frame.dataset.jsOdds && frame.querySelector(".awaited");
  const roll = frame.querySelector(".primary.big");
  if (isAwaited) roll?.setAttribute("aria-disabled", "true");
  else roll?.removeAttribute("aria-disabled");
}

document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (!target.matches("[data-odds]")) return;
  const state = stateOf(target);
  clearTimeout(state.timer);
  if (state.wasRefused) clearProblems(formOf(target));
  state.request = ctx;
  frameOf(target).dataset.jsOdds ??= "loading";
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const fetcher = ctx.sourceElement;
  const state = fetchers.get(fetcher);
  if (state?.request !== ctx || !fetcher.isConnected) return;
  state.wasRefused = ctx.response?.status >= 400;
  if (ctx.status === "swapped") {
    delete frameOf(fetcher).dataset.jsOdds;
  } else {
    frameOf(fetcher).dataset.jsOdds = "failed";
    if (!state.wasRefused) fetchIn(RETRY_MS, fetcher);
  }
  waitForLeader(frameOf(fetcher));
});

// A reason adds its die as soon as it is there, and not only on leaving its field.
document.addEventListener("input", ({ target }) => {
  const fetcher = target.closest("[data-shows-odds]")?.querySelector("[data-odds]");
  if (fetcher && target.matches("[name=extra_dice], [data-sends=mastery]")) fetchIn(PAUSE_MS, fetcher);
});

// No push touches a dialog, so its odds follow what changes behind it.
function followSheetsAndOpponents({ target }) {
  const fetcher = document.querySelector("dialog [data-odds]");
  if (fetcher && target.closest("#party, .card, #opponents")) fetchIn(PAUSE_MS, fetcher);
}

document.addEventListener("zwielicht:pushed", followSheetsAndOpponents, true);
document.addEventListener("zwielicht:updated", () => {
  const fetcher = document.querySelector("dialog:has([data-led]) [data-odds]");
  if (fetcher) fetchIn(PAUSE_MS, fetcher);
});
