// Tells a player who returns what they have missed, and tells the server how far they have followed.
// Between sessions that stands in their home, and otherwise at the top of Play.

import { post, read } from "../lib/loading.js";
import { page, showLocalTimes } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";
import { showPane } from "./panes.js";

// A phone that is put down for less than this has not left the table.
const AWAY_MS = 15 * 60_000;
const MARK_MS = 60_000;
const PAUSE_MS = 400;
// The mark of a page that is being left may reach the server after the next page has asked.
const FOLLOWED = `read ${page.user} ${page.campaign}`;
// Holds the break between sessions in which this tab has been to the home.
const WELCOMED = `welcomed ${page.campaign}`;

const htmx = /** @type {any} */ (globalThis).htmx;
const place = document.getElementById("missed");
const home = document.getElementById("pane-home");
const layout = document.getElementById("main");
const isLinked = location.hash !== "";

// Nothing waits to be caught up with, so what this page is sent counts as seen.
let isFollowing = false;
let marked = 0;
let presentAt = Date.now();
let returnedAt = 0;
let asked = 0;
/** @type {string | undefined} */
let lastBreak;
/** @type {number | undefined} */
let markTimer;
/** @type {number | undefined} */
let askTimer;

const presentBreak = () => (home ? document.getElementById("title")?.dataset.between : undefined);

function mark(seq = Number(page.seq)) {
  clearTimeout(markTimer);
  markTimer = undefined;
  if (!isFollowing || seq <= marked || page.viewAs || Date.now() - presentAt > AWAY_MS) return;
  marked = seq;
  inStorage(() => localStorage.setItem(FOLLOWED, String(seq)));
  post(place?.dataset.mark, { seq, keep: ["posts", "summaries"] }).catch(() => {});
}

function followedUpTo() {
  if (isFollowing) return Number(page.seq);
  const stored = Number(inStorage(() => localStorage.getItem(FOLLOWED)));
  // A restored backup has a shorter log than this device remembers.
  return stored <= Number(page.seq) && !page.viewAs ? stored : 0;
}

async function ask() {
  const [turn, target, other] = presentBreak() ? [++asked, home, place] : [++asked, place, home];
  const response = await read(target?.dataset.from, { after: followedUpTo() }).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (text === null || turn !== asked || !target) return;
  other?.replaceChildren();
  if (text.trim()) await htmx.swap({ sourceElement: target, target, swap: "innerMorph", text });
  else target.replaceChildren();
  showLocalTimes(target);
  isFollowing = !target.querySelector(".missed[data-stays]") && (isFollowing || !document.hidden);
  if (!document.hidden) mark(Number(response?.headers.get("Last-Seq")));
}

function askSoon() {
  clearTimeout(askTimer);
  askTimer = setTimeout(ask, PAUSE_MS);
}

function welcome() {
  const isBusy = document.querySelector("dialog[open], .editor[open], textarea:focus:not(:placeholder-shown)");
  inStorage(() => sessionStorage.setItem(WELCOMED, presentBreak() ?? ""));
  if (presentBreak() && !isBusy && layout?.dataset.showing !== "home") showPane("home");
}

function followBreak() {
  lastBreak = presentBreak();
  document.querySelector(".tabs [data-tab=home]")?.toggleAttribute("hidden", !lastBreak);
  if (lastBreak || !layout) return;
  if (layout.dataset.showing === "home") showPane("play");
  else if (layout.dataset.centre === "home") layout.dataset.centre = "details";
}

// Time passes out of sight, without a connection, or with the lid shut, and no event tells of the last.
function attend() {
  if (Date.now() - presentAt > AWAY_MS) {
    [isFollowing, returnedAt] = [false, Date.now()];
    welcome();
    ask();
  }
  presentAt = Date.now();
}

function comeOrGo() {
  if (document.hidden) return mark();
  attend();
  if (!isFollowing || presentBreak()) askSoon();
}

function followUpdate() {
  const hasTurned = presentBreak() !== lastBreak;
  if (hasTurned) followBreak();
  if (document.hidden) return;
  attend();
  // A page that has just woken learns only now that the session is over.
  if (hasTurned && Date.now() - returnedAt < MARK_MS) welcome();
  // Whoever has watched a session end has not missed its last minute.
  if (hasTurned) mark();
  if (hasTurned || home?.offsetParent) askSoon();
  markTimer ??= setTimeout(mark, MARK_MS);
}

/** @param {Event} event */
async function followReading({ target }) {
  if (!(target instanceof HTMLElement) || !target.matches("#missed-read, [data-marks-posts]")) return;
  // What has happened since the box was drawn, its reader has watched.
  isFollowing ||= target.id === "missed-read";
  const region = target.closest(".pane");
  await ask();
  if (region instanceof HTMLElement && !target.isConnected) region.focus({ preventScroll: true });
}

export function startHome() {
  if (!place) return;
  followBreak();
  if (!isLinked && inStorage(() => sessionStorage.getItem(WELCOMED)) !== (presentBreak() ?? "")) welcome();
  if (!document.hidden) ask();
  setInterval(() => document.hidden || ("live" in page && attend()), MARK_MS);
  document.addEventListener("visibilitychange", comeOrGo);
  document.addEventListener("zwielicht:reconnected", () => isFollowing || document.hidden || askSoon());
  document.addEventListener("zwielicht:updated", followUpdate);
  document.addEventListener("zwielicht:done", followReading);
  // Opening a page takes its mark off.
  for (const type of ["zwielicht:shown", "zwielicht:unread"]) {
    document.addEventListener(type, () => home?.offsetParent && askSoon());
  }
  addEventListener("pagehide", () => document.hidden || mark());
}
