// The log: its filters, links to its entries, and a reading place that holds still.

import { fromTemplate, page, words } from "../lib/page.js";
import { keepPlaceWith, showPane } from "./panes.js";
import { noteFor, toast } from "../forms/problems.js";

// The log is cut back to a page when it has grown by half of one.
const KEPT_ENTRIES = 30;
const MOST_ENTRIES = 45;
// Somebody who left the tab while reading back may return. Past this, their place is loaded again.
const MOST_WITH_A_PLACE = 120;

const log = document.getElementById("log");
const filters = document.getElementById("log-filters");
const unread = document.getElementById("unread");
let unreadCount = 0;
let isPlaceKept = false;

// Such an entry comes when the gap is filled.
const liesInGap = (number) =>
  [...log.querySelectorAll(":scope > .gap")].some((gap) => gap.dataset.order < number && number < gap.previousElementSibling.dataset.order);

export function passesFilters(entry) {
  if (!filters) return true;
  const { session, ...tags } = Object.fromEntries(new FormData(filters));
  const { first = 0, last = Infinity } = session ? filters.elements.session.selectedOptions[0].dataset : {};
  const number = Number(entry.dataset.order);
  if (number < first || number > last || liesInGap(number)) return false;
  return Object.values(tags).every((word) => !word || entry.dataset.tags.split(" ").includes(word));
}

// A filter that is not set is left out of the request.
filters?.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  for (const [name, value] of [...ctx.request.body]) if (!value) ctx.request.body.delete(name);
});

const scroller = () => (log && getComputedStyle(log).overflowY === "auto" ? log : document.scrollingElement);
const upperEdge = () => (scroller() === log ? log.getBoundingClientRect().top : 0);
const isReadingBack = () => log?.offsetParent && log.firstElementChild?.getBoundingClientRect().top < upperEdge() - 20;

function entryBeingRead() {
  const top = upperEdge();
  return isReadingBack() && [...log.children].find((entry) => entry.getBoundingClientRect().top >= top);
}

async function loadDownTo(id) {
  filters.reset();
  const address = `${filters.getAttribute("hx-get")}?down_to=${id.slice("entry-".length)}`;
  await htmx.ajax("GET", address, { target: log, swap: "innerHTML" });
}

// Entries come while the log's tab is away, so its place is an entry and not a distance.
keepPlaceWith("log", {
  read() {
    const entry = entryBeingRead();
    isPlaceKept = Boolean(entry?.id);
    if (!isPlaceKept) return null;
    return { id: entry.id, top: entry.getBoundingClientRect().top, newest: log.firstElementChild.dataset.order, unreadCount };
  },
  async restore(place) {
    isPlaceKept = false;
    scrollTo(0, 0);
    if (!place) return showUnread(0);
    if (!document.getElementById(place.id)) await loadDownTo(place.id);
    const entry = document.getElementById(place.id);
    if (!entry?.offsetParent) return;
    scrollBy(0, entry.getBoundingClientRect().top - place.top);
    showUnread(place.unreadCount + [...log.children].filter(({ dataset }) => dataset.order - place.newest > 0).length);
  },
});

// Runs a change to the page, and leaves the entry that somebody is reading where it was.
export async function holdingStill(change) {
  const anchor = entryBeingRead();
  const before = anchor && anchor.getBoundingClientRect().top;
  const entries = log?.childElementCount;
  // A log that is scrolled by a hair would cut off the first line of every new entry.
  if (log?.scrollTop && !isReadingBack()) log.scrollTop = 0;
  await change();
  if (!anchor) return;
  scroller().scrollTop += anchor.getBoundingClientRect().top - before;
  showUnread(unreadCount + log.childElementCount - entries);
}

// A log that grew all evening would slow every roll down. What goes comes again with "Older entries".
export function dropOldEntries() {
  const most = isPlaceKept ? MOST_WITH_A_PLACE : MOST_ENTRIES;
  if (!log || log.childElementCount <= most || isReadingBack()) return;
  const last = log.querySelectorAll(":scope > .entry")[KEPT_ENTRIES - 1];
  const children = [...log.children];
  const old = children.slice(children.indexOf(last) + 1);
  if (old.some((entry) => entry.contains(document.activeElement))) return;
  for (const entry of old) entry.remove();
  if (filters) htmx.process(log.appendChild(olderThan(last)));
}

function olderThan(entry) {
  const older = fromTemplate("older-template");
  const query = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  query.set("before", entry.dataset.order);
  older.firstElementChild.setAttribute("hx-get", `${filters.getAttribute("hx-get")}?${query}`);
  return older;
}

function showUnread(count) {
  if (!unread) return;
  unreadCount = count;
  unread.hidden = count <= 0;
  unread.querySelector("b").textContent = count;
}

filters?.addEventListener("change", () => showUnread(0));
// A filter that is out of sight would hide entries for no visible reason.
document.getElementById("log-filtering")?.addEventListener("change", ({ target }) => {
  if (target.checked || ![...new FormData(filters).values()].some(Boolean)) return;
  filters.reset();
  filters.dispatchEvent(new Event("change"));
});
unread?.addEventListener("click", () => {
  scroller().scrollTop = 0;
  log.firstElementChild.focus({ preventScroll: true });
});
document.addEventListener("scroll", () => unreadCount && !isReadingBack() && showUnread(0), true);

// Reading goes on next to the entry that was read last: below it, or above it in a gap.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (!ctx.target?.matches(".older")) return;
  const isUpward = "upward" in ctx.sourceElement.dataset;
  const side = isUpward ? "previousElementSibling" : "nextElementSibling";
  const last = ctx.target[isUpward ? "nextElementSibling" : "previousElementSibling"];
  const top = last?.getBoundingClientRect().top;
  const readOn = () => {
    dropRepeats();
    if (isUpward) scroller().scrollTop += last.getBoundingClientRect().top - top;
    last?.[side]?.focus({ preventScroll: true });
  };
  log.addEventListener("htmx:after:settle", readOn, { once: true });
});

// What somebody has just acted on shows at once, and comes again with its part of the log.
function dropRepeats() {
  const known = new Set();
  for (const entry of [...log.querySelectorAll(":scope > .entry")].reverse()) {
    if (known.has(entry.id)) entry.remove();
    known.add(entry.id);
  }
}

// A tap anywhere on an entry does what the handle of its fold does.
log?.addEventListener("click", ({ target }) => {
  const fold = target.closest(".entry")?.querySelector(".unfold");
  if (fold && !target.closest("a, button, summary, .problem") && getSelection().isCollapsed) fold.open = !fold.open;
});

async function openEntry(id, step) {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  showPane("log", { fromTop: true });
  if (!document.getElementById(id)) await loadDownTo(id);
  const entry = document.getElementById(id);
  if (!entry) return toast(noteFor(words.noEntry));
  log.toggleAttribute("data-js-linked", true);
  // Whoever follows a link wants to know more, or to correct it.
  entry.querySelector(".unfold").open = true;
  const meant = entry.querySelector(`#step-${step}`) ?? entry;
  meant.tabIndex = -1;
  meant.toggleAttribute("data-js-meant", true);
  meant.scrollIntoView({ block: "center" });
  meant.focus({ preventScroll: true });
}

const entryIn = ({ hash }) => hash.match(/^#(entry-\d{1,9})$/)?.[1];

// A link to an entry leads to the campaign's own address. A screen with a log shows it in place.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href*='#entry-']");
  const isHere = link?.origin === location.origin && [location.pathname, `/campaigns/${page.campaign}/`].includes(link.pathname);
  if (!filters || !isHere || !entryIn(link) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openEntry(entryIn(link), link.dataset.step);
});

function openLinkedEntry() {
  const id = filters && entryIn(location);
  if (!id) return;
  // A reload then keeps the reader's place.
  history.replaceState(history.state, "", location.pathname + location.search);
  openEntry(id);
}

addEventListener("hashchange", openLinkedEntry);
addEventListener("DOMContentLoaded", openLinkedEntry);
