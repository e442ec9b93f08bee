// Counts the whispers, posts and pages that the server keeps as unread, and tells it what has been seen.

import { post, read } from "../lib/loading.js";
import { page, showText } from "../lib/page.js";

/** @typedef {{ whispers: number[], posts: number[], pages: number }} Unread */

const PAUSE_MS = 250;
const MOST_AT_ONCE = 100;

const source = document.getElementById("unread-counts")?.dataset;
const log = document.getElementById("log");

/** @type {Unread} */
export let unread = JSON.parse(source?.first ?? '{"whispers": [], "posts": [], "pages": 0}');
let requests = 0;
/** @type {number | undefined} */
let askTimer;
/** @type {number | undefined} */
let lookTimer;

export const isLooking = () => !document.hidden && document.hasFocus();

function show() {
  const numbers = [...unread.whispers, ...unread.posts];
  const count = numbers.length + unread.pages;
  const badge = document.querySelector("#news .count");
  if (badge) showText(badge, count > 99 ? "99+" : count || "");
  document.getElementById("news")?.toggleAttribute("data-js-some", count > 0);
  // What was unread as it came stays marked, so that one finds where to begin.
  if (!isLogInView() || !requests) {
    for (const seq of numbers) document.getElementById(`entry-${seq}`)?.toggleAttribute("data-js-unread", true);
  }
  document.dispatchEvent(new Event("zwielicht:unread"));
  lookSoon();
}

/** @param {Promise<Response>} request */
async function take(request) {
  const turn = ++requests;
  const answer = await request.then((response) => (response.ok ? response.json() : null)).catch(() => null);
  if (!answer || turn !== requests || JSON.stringify(answer) === JSON.stringify(unread)) return;
  unread = answer;
  show();
}

function askSoon() {
  clearTimeout(askTimer);
  askTimer = setTimeout(() => take(read(source?.from)), PAUSE_MS);
}

// The home lists what is unread beside the log, and has a button of its own.
const isLogInView = () =>
  isLooking() &&
  log?.offsetParent &&
  !document.getElementById("pane-home")?.offsetParent &&
  !document.querySelector("dialog[open]");

/** @param {number} seq */
function isInView(seq) {
  const box = document.getElementById(`entry-${seq}`)?.getBoundingClientRect();
  const frame = log?.getBoundingClientRect();
  if (!box || !frame) return false;
  const [top, bottom] = [Math.max(box.top, frame.top, 0), Math.min(box.bottom, frame.bottom, innerHeight)];
  // The header, the tabs or the journal may lie over it.
  return (
    bottom > top && Boolean(log?.contains(document.elementFromPoint(box.left + box.width / 2, (top + bottom) / 2)))
  );
}

// A look at the log reads the posts that it has loaded. A whisper must itself have been on the screen.
function look() {
  if (!isLogInView()) return;
  const loaded = unread.posts.filter((seq) => document.getElementById(`entry-${seq}`));
  const events = [...unread.whispers.filter(isInView), ...loaded].slice(0, MOST_AT_ONCE);
  if (events.length) take(post(source?.from, { events }));
}

function lookSoon() {
  clearTimeout(lookTimer);
  if (!page.viewAs && unread.whispers.length + unread.posts.length) lookTimer = setTimeout(look, PAUSE_MS);
}

if (source) show();
// The API would answer a GM who takes a player's view with the GM's own counts.
if (source && !page.viewAs) {
  document.getElementById("unread-news")?.addEventListener("zwielicht:pushed", askSoon);
  document.getElementById("journal")?.addEventListener("zwielicht:journal", () => unread.pages && askSoon());
  document.addEventListener("zwielicht:read", askSoon);
  // Another device may have read them.
  document.addEventListener("visibilitychange", () => document.hidden || askSoon());
  document.addEventListener("zwielicht:done", ({ target }) => {
    if (target instanceof Element && target.matches("[data-marks-posts], #journal-all-read")) askSoon();
  });
  for (const type of ["scroll", "click", "close", "zwielicht:shown", "zwielicht:updated", "htmx:after:swap"]) {
    document.addEventListener(type, lookSoon, true);
  }
  addEventListener("focus", lookSoon);
}
