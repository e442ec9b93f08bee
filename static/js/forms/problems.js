// Shows why something failed, where the person is looking.

import { holdingFieldStill } from "../lib/focus.js";
import { fromTemplate, words } from "../lib/page.js";

const NEW_CHAPTER = "[data-kind=new_scene], [data-kind=session_started], [data-kind=session_ended]";

let noteCount = 0;

// Fields that save themselves look after their own notes.
export function clearProblems(place) {
  for (const note of place.querySelectorAll("[data-js-note]:not([data-for])")) note.remove();
  place.querySelectorAll("[aria-invalid]:not([data-save])").forEach(unmarkField);
}

// Pairs of a field's name and a message, from an answer of the API. Status 0 is no answer.
export function problemsIn(status, answer) {
  if (status === 401) return [["", words.loggedOut]];
  if (answer?.detail) return [["", answer.detail]];
  const found = status === 400 ? flatten(answer, "") : [];
  return found.length ? found : [["", status ? words.failed : words.offline]];
}

function flatten(value, name) {
  if (typeof value === "string") return [[name, value]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) =>
    flatten(inner, Array.isArray(value) ? name : [name, key].filter(Boolean).join(".")),
  );
}

export function noteFor(message, status = 0, answer = null) {
  const note = fromTemplate("problem-template");
  note.querySelector("span").textContent = message;
  if (status === 401) note.append(fromTemplate("log-in-template"));
  if (answer?.blocked_by) {
    note.dataset.blockedBy = answer.blocked_by;
    note.append(waysAround(answer));
  }
  return note;
}

// A refusal that names a later step ends when that step is undone, by whomever, or when play moves on.
export function clearLiftedBlocks(entry) {
  if (!document.getElementById(entry.id) && entry.querySelector(NEW_CHAPTER)) {
    document.querySelectorAll("[data-blocked-by]").forEach((note) => note.remove());
  }
  for (const { dataset } of entry.querySelectorAll(".step.undone")) {
    for (const note of document.querySelectorAll(`[data-blocked-by="${dataset.seq}"]`)) note.remove();
  }
}

function waysAround({ entry, subject, blocked_by: step, by_hand: canBeSet }) {
  const ways = fromTemplate("blocked-template");
  const link = ways.querySelector("a");
  link.href = `#entry-${entry}`;
  if (step !== entry) [link.dataset.step, link.textContent] = [step, link.dataset.forAStep];
  const [kind, id] = subject.split(":");
  const byHand = ways.querySelector("button");
  if (!canBeSet) byHand.remove();
  else byHand.setAttribute("hx-get", `/${kind}s/${id}/dialogs/by-hand/`);
  return ways;
}

export function unmarkField(field) {
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
}

// The id is on the message, because a morph would replace a note that has one.
export function markField(field, note) {
  const message = note.querySelector("span");
  message.id = `problem-${++noteCount}`;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);
}

// Somebody who has moved on keeps their focus and their place on the page.
export function showProblems(source, status, answer, hasMovedOn = false) {
  const place = source.closest("form, [data-problems], dialog");
  // What the state of play refuses is soon outdated, and its place may go with the next push.
  const isFleeting = status === 409 && !answer?.blocked_by && source.closest(".prompt, .things");
  const visible = place?.isConnected && !isFleeting && !place.closest("dialog:not([open])");
  let first = null;
  for (const [name, message] of problemsIn(status, answer)) {
    const note = noteFor(message, status, answer);
    const field = visible && name && fieldNamed(place, name);
    if (field) {
      markField(field, note);
      field.closest("details")?.setAttribute("open", "");
      first ??= field;
    }
    if (visible && (field || !place.dataset.problemsIn)) {
      holdingFieldStill(() => ((field && field.closest(".field, fieldset")) || place).append(note));
      if (hasMovedOn && !isInSight(note)) toast(noteFor(message, status));
    } else {
      toast(note);
    }
    htmx.process(note);
    if (!hasMovedOn) note.scrollIntoView({ block: "nearest" });
  }
  if (!hasMovedOn && first?.matches("textarea, [type=text], [type=number], [type=password]")) first.focus();
}

function isInSight(note) {
  const { top, bottom, height } = note.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
}

function fieldNamed(place, name) {
  return place.querySelector(`:is(input:not([type=hidden]), select, textarea)[name="${CSS.escape(name)}"]`);
}

export function toast(note) {
  const shelf = document.getElementById("toast");
  shelf.replaceChildren(note);
  note.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), 12_000);
}
