// Applies a pushed update. Each of its parts has an id, and replaces the element of that id.
// A part with data-into is an item of that list, sorted by data-order; data-gone removes it.
// A page is built around a part's data-layout, and loads again when that changes.
// An element can refuse its part by cancelling `zwielicht:pushing`.
// An update with data-afresh comes to a page that is far behind, and replaces its log.

import { adoptFields, saverOf } from "../forms/autosave.js";
import "./cards.js";
import { rememberFocus } from "../lib/focus.js";
import { fitAreas } from "../forms/growing.js";
import { dropOldEntries, holdingStill, passesFilters } from "../screens/log.js";
import { tellNews } from "./news.js";
import { keepIfTyped, removePrompt } from "./overtaken.js";
import { showLocalTimes } from "../lib/page.js";
import { showPresence } from "./presence.js";
import { clearLiftedBlocks } from "../forms/problems.js";
import { showWaiting } from "./waiting.js";
import { showWhatIsNeeded } from "../screens/when-needed.js";

const NEW_MS = 1000;
const FILTERED_OUT_KEPT = 30;

// For each request for entries that is under way: those pushed meanwhile, which it may lack.
const pushedDuring = new Map();
// The answer to one's own action may come before or after its entry.
const ownEntries = new Set();
let filteredOut = [];
let currentSeq = 0;

htmx.registerExtension("guard", {
  htmx_before_morph_node(_element, { oldNode, newNode }) {
    const saver = saverOf(oldNode);
    if (saver) {
      saver.receive(newNode, currentSeq);
      return false;
    }
    for (const prompt of oldNode.querySelectorAll(":scope > .prompt")) {
      if (!newNode.querySelector(`#${prompt.id}`) && keepIfTyped(prompt)) newNode.append(prompt.cloneNode(true));
    }
    if (newNode.querySelector(":scope > .overtaken")) return false;
    oldNode.querySelector(":scope > .overtaken")?.remove();
    for (const note of oldNode.querySelectorAll(":scope > [data-js-note]")) newNode.append(note.cloneNode(true));
    return !oldNode.matches("[data-js-note]");
  },
});

htmx.registerExtension("log-requests", {
  htmx_before_request(_element, { ctx }) {
    if (ctx.target?.matches("#log, .older")) pushedDuring.set(ctx, []);
  },
  async htmx_finally_request(_element, { ctx }) {
    const entries = pushedDuring.get(ctx) ?? [];
    pushedDuring.delete(ctx);
    for (const entry of entries) await applyPart(entry);
  },
});

export async function applyUpdate(update) {
  currentSeq = Number(update.dataset.seq);
  showLocalTimes(update);
  const restoreFocus = rememberFocus();
  const isAfresh = "afresh" in update.dataset;
  if (isAfresh) document.getElementById("log")?.replaceChildren();
  await holdingStill(async () => {
    for (const part of [...update.children]) await applyPart(part, { quietly: isAfresh });
  });
  dropOldEntries();
  // That brings what the filters ask for, and the way to older entries.
  if (isAfresh) document.getElementById("log-filters")?.dispatchEvent(new Event("change"));
  adoptFields();
  fitAreas();
  showPresence();
  showWaiting();
  restoreFocus();
  document.dispatchEvent(new Event("zwielicht:updated"));
}

// What somebody has just said or done shows in their log, whatever its filters are.
export function showDespiteFilters(number) {
  const id = `entry-${number}`;
  ownEntries.add(id);
  const entry = filteredOut.find((each) => each.id === id);
  if (entry && !document.getElementById(id)) holdingStill(() => insert(entry)).then(showWhatIsNeeded);
}

async function applyPart(part, { quietly = false } = {}) {
  if (part.dataset.goTo) return location.assign(part.dataset.goTo);
  const old = document.getElementById(part.id);
  if ("gone" in part.dataset) return old && removePrompt(old, part.textContent);
  if (old && old.dataset.layout !== part.dataset.layout) return location.reload();
  if (old?.dispatchEvent(new CustomEvent("zwielicht:pushing", { detail: part, cancelable: true })) === false) return;
  const isEntry = part.dataset.into === "log";
  if (isEntry) clearLiftedBlocks(part);
  if (isEntry) pushedDuring.forEach((entries) => entries.push(part.cloneNode(true)));
  const news = isEntry ? [...part.querySelectorAll(".step")].filter((step) => !document.getElementById(step.id)) : [];
  if (old) {
    await htmx.swap({ sourceElement: old, target: old, swap: "outerMorph", text: part.outerHTML });
    old.dispatchEvent(new Event("zwielicht:pushed"));
  } else if (part.dataset.into && (!isEntry || passesFilters(part) || ownEntries.has(part.id))) {
    insert(part);
  } else if (isEntry) {
    filteredOut = [part, ...filteredOut].slice(0, FILTERED_OUT_KEPT);
  }
  if (isEntry && !quietly) tellNews(part, news.filter((step) => Number(step.dataset.seq) > Number(document.body.dataset.seq)));
}

function insert(item) {
  const list = document.getElementById(item.dataset.into);
  if (!list) return;
  const direction = "newestFirst" in list.dataset ? -1 : 1;
  const next = [...list.children].find((other) => direction * (other.dataset.order - item.dataset.order) > 0);
  // What belongs below the loaded part of the log comes with its older entries.
  if (!next && list.querySelector(".older")) return;
  item.dataset.jsNew = "";
  setTimeout(() => delete item.dataset.jsNew, NEW_MS);
  list.insertBefore(item, next ?? null);
  htmx.process(item);
}
