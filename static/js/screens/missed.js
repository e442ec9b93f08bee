// Tells a player who returns what they have missed, and tells the server how far they have read.

import { csrfToken, page } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";

// A phone that is put down for less than this has not left the table.
const AWAY_MS = 15 * 60_000;
const MARK_MS = 60_000;
// The mark of a page that is being left may reach the server after the next page has asked.
const KEY = `read ${page.user} ${page.campaign}`;

const place = document.getElementById("missed");
let marked = 0;
let hiddenAt = null;
let isAsking = false;
let timer;

function mark(seq = Number(page.seq)) {
  clearTimeout(timer);
  timer = null;
  if (seq <= marked || isAsking) return;
  marked = seq;
  inStorage(() => localStorage.setItem(KEY, seq));
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  fetch(place.dataset.mark, { method: "POST", headers, body: JSON.stringify({ seq }), keepalive: true }).catch(() => {});
}

async function ask() {
  if (isAsking) return;
  const stored = Number(inStorage(() => localStorage.getItem(KEY)));
  // A restored backup has a shorter log than this device remembers.
  const after = stored <= Number(page.seq) ? stored : 0;
  isAsking = true;
  const response = await fetch(`${place.dataset.from}?after=${after}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  isAsking = false;
  if (html === null) return;
  hiddenAt = null;
  if (html.trim()) place.innerHTML = html;
  mark(Number(response.headers.get("Last-Seq")));
}

function comeOrGo() {
  if (document.hidden) {
    if (hiddenAt === null) mark();
    hiddenAt ??= Date.now();
  } else if (hiddenAt !== null && Date.now() - hiddenAt > AWAY_MS) {
    ask();
  } else {
    hiddenAt = null;
  }
}

if (place) {
  // Until it has asked, a page that has just opened counts as long away.
  hiddenAt = 0;
  comeOrGo();
  document.addEventListener("visibilitychange", comeOrGo);
  document.addEventListener("zwielicht:reconnected", comeOrGo);
  addEventListener("pagehide", () => hiddenAt === null && mark());
  document.addEventListener("zwielicht:updated", () => {
    if (hiddenAt === null) timer ??= setTimeout(mark, MARK_MS);
  });
  place.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    place.closest("[tabindex='-1']").focus({ preventScroll: true });
    place.replaceChildren();
  });
}
