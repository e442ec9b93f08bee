// New steps of the log, for a screen reader and for those who cannot see them where they land.

import { announce } from "../lib/page.js";

const SHOWN_MS = 9000;
const MOST_STEPS = 3;
// When a group's costs are settled together, the others' harm does not replace one's own.
const OWN_MS = 3000;

// The stage announces these, by what marks each in a step.
export const BLOWS = { fate: ".blow.fate", wound: ".blow.wound", fallout: ".blow:has([href='#i-fallout'])" };

const log = document.getElementById("log");
const latest = document.getElementById("latest");
let timer;
let ownUntil = 0;

const isPinnedRequest = (step) =>
  step.dataset.kind === "roll_requested" && document.querySelector(".prompt[data-kind=roll_request]")?.closest(".pane").offsetParent;

// A new entry lands on top, where the reader is or will return. A step can join one far below.
function isOutOfSight(step) {
  if (!log.offsetParent) return true;
  if (!step.dataset.follows) return false;
  const shown = document.getElementById(step.id);
  if (!shown) return true;
  const [box, frame] = [shown.getBoundingClientRect(), log.getBoundingClientRect()];
  return box.top < Math.max(frame.top, 0) || box.bottom > Math.min(frame.bottom, innerHeight);
}

const isOnStage = (step) => !step.matches(".undone") && step.querySelector(Object.values(BLOWS).join());

// On a sheet, whether this entry names its character.
export const isAboutThisSheet = (entry) =>
  entry.dataset.tags.split(" ").includes(`character:${document.getElementById("builder")?.dataset.character}`);

// A shown page opens by itself, and a scene that is in view has just changed.
const showsItself = ({ dataset: { kind } }) =>
  kind === "page_shown" || (["new_scene", "scene_changed"].includes(kind) && document.getElementById("pane-scene")?.offsetParent);

function isInLastResult(step) {
  const result = document.getElementById("last-result");
  if (!result?.dataset.tells?.split(" ").includes(step.dataset.seq)) return false;
  // It may be behind another tab, or scrolled away.
  const { top, height } = result.getBoundingClientRect();
  const middle = top + height / 2;
  return height > 0 && middle > document.querySelector(".top").getBoundingClientRect().bottom && middle < innerHeight;
}

// What an element says, without the parts that only a screen reader or `leftOut` would add.
export function textOf(element, leftOut = ".unseen") {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll(`.unseen, ${leftOut}`)) part.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function copyOf(step) {
  const copy = document.createElement("div");
  copy.className = step.className;
  copy.append(step.querySelector(".step-body").cloneNode(true));
  for (const folded of copy.querySelectorAll(".workings")) folded.remove();
  for (const link of copy.querySelectorAll("a")) link.tabIndex = -1;
  return copy;
}

// An undo or a revealing says nothing without the step that it is about.
function withSubject(entry, steps) {
  const { kind, follows } = steps[0].dataset;
  const subject = ["undo", "revealed"].includes(kind) && entry.querySelector(`[data-seq="${follows}"]`);
  return subject ? [subject, ...steps] : steps;
}

export function tellNews(entry, news) {
  // The undo that is part of a correction is told by what replaces it, and a pause by its banner.
  const steps = news.filter((step) => !("untold" in step.dataset) && step.dataset.kind !== "paused");
  if (!steps.length) return;
  const told = withSubject(entry, steps);
  document.dispatchEvent(new CustomEvent("zwielicht:news", { detail: { steps: told } }));
  for (const step of told) announce(copyOf(step).textContent.replace(/\s+/g, " ").trim());
  if (!latest) return;
  // Older news would cover the request's buttons.
  if (isPinnedRequest(steps.at(-1))) return void (latest.hidden = true);
  if (!isOutOfSight(steps.at(-1))) return;
  const isHarm = steps.some((step) => ["stress", "damage"].includes(step.dataset.kind));
  if (isHarm && isAboutThisSheet(entry)) ownUntil = performance.now() + OWN_MS;
  else if (isHarm && performance.now() < ownUntil) return;
  const untold = told.filter((step) => !isOnStage(step) && !isInLastResult(step) && !showsItself(step));
  if (untold.length) show(untold.slice(0, MOST_STEPS).map(copyOf));
}

function show(copies) {
  latest.replaceChildren(...copies);
  latest.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (latest.hidden = true), SHOWN_MS);
}

// Hidden as it is pressed, it would pass the tap on to whatever it covers.
for (const type of latest ? ["pointerdown", "pointercancel", "click"] : []) {
  document.addEventListener(type, ({ target }) => {
    if (latest.contains(target) !== (type === "pointerdown")) latest.hidden = true;
  });
}
