// The search box: results while typing, the keys that move through them, and the way to a hit.

import { page } from "../lib/page.js";
import { showPane } from "./panes.js";
import { noteFor, problemsIn } from "../forms/problems.js";

const PAUSE_MS = 120;
const TIMEOUT_MS = 15_000;
const FOUND_MS = 3000;

const dialog = document.getElementById("search");
const box = dialog?.querySelector("input");
const results = document.getElementById("search-results");
// The words that the results are for, and the number of the last search that was started.
let shownFor = "";
let latest = 0;
let timer;

async function fetchResults(query) {
  const address = `${dialog.dataset.from}?${new URLSearchParams(page.viewAs ? { ...query, as: page.viewAs } : query)}`;
  const holder = document.createElement("template");
  try {
    const response = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) holder.innerHTML = await response.text();
    else holder.content.append(noteFor(problemsIn(response.status, await response.json())[0][1], response.status));
  } catch {
    holder.content.append(noteFor(dialog.dataset.offline));
  }
  return holder.content;
}

async function search() {
  clearTimeout(timer);
  const [q, number] = [box.value, ++latest];
  const found = q.trim() ? await fetchResults({ q }) : new DocumentFragment();
  if (number !== latest) return false;
  const focused = results.contains(document.activeElement) && document.activeElement.href;
  results.replaceChildren(found);
  if (focused) ([...results.querySelectorAll("a")].find(({ href }) => href === focused) ?? box).focus();
  shownFor = results.querySelector(".problem") ? null : q;
  dialog.querySelector("[role=status]").textContent = results.querySelector("[data-status]")?.textContent ?? "";
  if (results.querySelector(".indexing") && dialog.open) timer = setTimeout(search);
  return true;
}

async function showMore(button) {
  const { within, after } = button.dataset;
  const found = await fetchResults({ q: shownFor, within, after });
  const item = button.closest("li");
  const problem = found.querySelector(".problem");
  if (problem) return item.replaceChildren(button, problem);
  const items = [...found.querySelectorAll("li")];
  item.replaceWith(...items);
  items[0]?.firstElementChild.focus();
}

function open() {
  if (!dialog.open) dialog.showModal();
  box.focus();
  box.select();
  // What was found before may have changed since.
  if (box.value) search();
}

async function onKey(event) {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [box, ...results.querySelectorAll("a, button")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === "Escape") {
    // A search field would first empty itself.
    event.preventDefault();
    dialog.close();
  } else if (event.key === "Enter" && event.target === box) {
    event.preventDefault();
    if (box.value === shownFor || (await search())) results.querySelector(".hits a")?.click();
  }
}

// A hit can lie in a pane that is behind a tab, or in a fold.
function showPlace(id) {
  const place = id && document.getElementById(id);
  if (!place) return false;
  const pane = place.closest("[data-pane]")?.dataset.pane;
  if (pane && !place.closest("[data-pane]").offsetParent) showPane(pane);
  place.closest("details")?.setAttribute("open", "");
  place.closest(".part")?.querySelector(".editor")?.removeAttribute("open");
  place.scrollIntoView({ block: "center" });
  place.closest("[tabindex='-1']")?.focus({ preventScroll: true });
  place.toggleAttribute("data-js-found", true);
  setTimeout(() => place.removeAttribute("data-js-found"), FOUND_MS);
  return true;
}

const placeIn = ({ hash }) => hash.match(/^#((?:item|companion|state|wound|fallout|npc|clock|prepared-scene)-\d+|scene)$/)?.[1];

function follow(event, link) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  dialog.close();
  if (link.dataset.dialog) htmx.ajax("GET", link.dataset.dialog, { target: "#dialog", swap: "innerHTML" });
  if (link.dataset.dialog || showPlace(placeIn(link))) event.preventDefault();
}

if (dialog) {
  document.getElementById("search-open").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
    if (isCommand ? event.key !== "k" || event.altKey : event.key !== "/" || isTyping) return;
    event.preventDefault();
    open();
  });
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  });
  // A page that is taken back leaves the results too.
  document.getElementById("journal-news")?.addEventListener("zwielicht:pushed", ({ target }) => {
    if (dialog.open && box.value && target.dataset.pages === "all") search();
  });
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    const { top, right, bottom, left } = dialog.getBoundingClientRect();
    const isOutside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    if (control?.matches(".hits a")) follow(event, control);
    else if (control?.dataset.after) showMore(control);
    else if (control ? control.matches("header > *") : event.target === dialog && isOutside) dialog.close();
  });
  addEventListener("DOMContentLoaded", () => showPlace(placeIn(location)));
}
