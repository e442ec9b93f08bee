// What waits for this member shows in the tab's title and icon, and sets off the device's signals.
// All of it is read from the page, so it can tell nothing that the page does not.

import { play, vibrate, withNotifications } from "./device.js";
import { textOf } from "../live/news.js";
import { page, showText } from "../lib/page.js";
import { showPane } from "../screens/panes.js";
import { isLooking, unread } from "./unread.js";
import { urgent } from "../live/waiting.js";

// What comes this soon after one's own action is its result, and no surprise.
const OWN_RESULT_MS = 1500;
const LONGEST_TEXT = 200;

const icon = document.querySelector("link[rel=icon]");
const icons = { calm: icon.href, waiting: document.getElementById("remote-words").dataset.waitingIcon };
const log = document.getElementById("log");
const logBadge = Object.assign(document.createElement("b"), { className: "count" });

// By the id of its element, the text of each thing that waits.
let waiting = new Map();
// The steps of pages that were shown meanwhile, until the log has been in view.
const unseen = new Map();
let actedAt = -Infinity;
let shownCount = 0;

const plainTitle = () => document.title.replace(/^\(\d+\)\u00a0/, "");

const isShownUnseen = (step) => step.dataset.kind === "page_shown" && page.role === "player" && !isLooking();

function signal(fresh) {
  if (!fresh.length || page.viewAs) return;
  const isOwnResult = Date.now() - actedAt < OWN_RESULT_MS || document.querySelector("[data-js-busy]");
  if (isLooking() && isOwnResult) return;
  play("chime", "chime");
  vibrate();
  if (isLooking()) return;
  for (const [id, text] of fresh) withNotifications(({ notify }) => notify(id, plainTitle(), text.slice(0, LONGEST_TEXT)));
}

function whisperAt(seq) {
  const body = document.querySelector(`#step-${seq} .step-body`);
  return [`step-${seq}`, body ? textOf(body, ".workings") : document.getElementById("unread-counts").dataset.whisper];
}

function refresh({ quietly = false } = {}) {
  const before = waiting;
  const prompts = urgent().map((prompt) => [prompt.id, textOf(prompt.querySelector("p") ?? prompt)]);
  waiting = new Map([...prompts, ...unseen, ...unread.whispers.map(whisperAt)]);
  if (!quietly) signal([...waiting].filter(([id]) => !before.has(id)));
  if (unseen.size && isLooking() && log.offsetParent) {
    for (const id of unseen.keys()) waiting.delete(id);
    unseen.clear();
  }
  for (const id of before.keys()) if (!waiting.has(id)) withNotifications(({ withdraw }) => withdraw(id));
  showCount(waiting.size + unread.posts.length);
  showText(logBadge, unseen.size + unread.whispers.length + unread.posts.length || "");
}

function showCount(count) {
  if (count === shownCount) return;
  shownCount = count;
  document.title = (count ? `(${count})\u00a0` : "") + plainTitle();
  icon.href = count ? icons.waiting : icons.calm;
  navigator.setAppBadge?.(count).catch(() => {});
}

function leadTo(id) {
  if (!log) return document.getElementById("news").click();
  const thing = document.getElementById(id) ?? log;
  showPane(thing.closest("[data-pane]").dataset.pane, { fromTop: true });
  thing.scrollIntoView({ block: "center" });
  thing.closest("[tabindex]").focus({ preventScroll: true });
  refresh();
}

if (page.seat) {
  document.querySelector(".tabs [data-tab=log]")?.append(logBadge);
  document.addEventListener("zwielicht:news", ({ detail: { steps } }) => {
    for (const step of steps) {
      if (isShownUnseen(step) && !step.matches(".undone")) unseen.set(step.id, textOf(step.querySelector(".step-body")));
      if (step.dataset.kind === "undo") unseen.delete(`step-${step.dataset.follows}`);
    }
  });
  document.addEventListener("zwielicht:done", () => (actedAt = Date.now()));
  for (const type of ["zwielicht:updated", "zwielicht:unread", "visibilitychange"]) document.addEventListener(type, () => refresh());
  for (const type of ["focus", "click", "popstate"]) addEventListener(type, () => setTimeout(() => unseen.size && refresh()));
  navigator.serviceWorker?.addEventListener("message", ({ data }) => leadTo(data.show));
  refresh({ quietly: true });
  // A notification whose tab has been closed opens a new one.
  const wanted = location.hash.slice(1);
  if (waiting.has(wanted) || wanted.startsWith("step-")) addEventListener("load", () => leadTo(wanted));
}
