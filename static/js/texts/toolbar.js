// The buttons above a long text, and pictures that are chosen, pasted or dropped into it.

import { noteFor, problemsIn, toast } from "../forms/problems.js";
import { csrfToken, fromTemplate, newRequestKey, page, words } from "../lib/page.js";

const UPLOAD_MS = 120_000;
const LINE_START = /^(\s*)(#{1,6} |[-*+] (?:\[[ xX]\] )?)?/;

/** @param {Element} control */
const fieldOf = (control) =>
  /** @type {HTMLTextAreaElement} */ (control.closest(".long-text")?.querySelector("textarea"));

/**
 * Keeps the browser's own undo, and tells the field that it was typed in.
 * @param {HTMLTextAreaElement} field @param {number} start @param {number} end @param {string} text
 */
function type(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Puts signs around the selected words, or takes them off. @param {HTMLTextAreaElement} field @param {string} sign */
function surround(field, sign) {
  const { value, selectionStart, selectionEnd } = field;
  // A double click selects the space after a word too.
  const chosen = value.slice(selectionStart, selectionEnd).trim();
  const start = value.indexOf(chosen, selectionStart);
  const end = start + chosen.length;
  const signsBefore = value.slice(0, start).match(/\*{0,3}$/)?.[0].length ?? 0;
  const hasThem = value.startsWith(sign, end) && (signsBefore === 3 || signsBefore === sign.length);
  if (hasThem) type(field, start - sign.length, end + sign.length, chosen);
  else type(field, start, end, sign + chosen + sign);
  const shift = hasThem ? -sign.length : sign.length;
  field.setSelectionRange(start + shift, end + shift);
}

/** Begins each selected line with a sign, or takes it off. @param {HTMLTextAreaElement} field @param {string} sign */
function beginLines(field, sign) {
  const { value, selectionStart, selectionEnd } = field;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end).split("\n");
  const hasIt = lines.every((line) => line.match(LINE_START)?.[2] === sign);
  const changed = lines.map((line) =>
    line || !lines[1] ? line.replace(LINE_START, hasIt ? "$1" : `$1${sign}`) : line,
  );
  type(field, start, end, changed.join("\n"));
  if (selectionStart < selectionEnd) field.selectionStart = start;
}

/** Enter goes on with a list, and ends it in an empty item. @param {KeyboardEvent} event */
function continueList(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!(field instanceof HTMLTextAreaElement && field.matches(".long-text textarea"))) return;
  const { value, selectionStart, selectionEnd } = field;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const [begun = "", , sign] = value.slice(start, selectionStart).match(LINE_START) ?? [];
  if (!sign || sign.startsWith("#")) return;
  event.preventDefault();
  const isEmpty = value.slice(start).split("\n", 1)[0] === begun;
  if (isEmpty) type(field, start, selectionEnd, "\n");
  else type(field, selectionStart, selectionEnd, `\n${begun.replace(/\[[xX]]/, "[ ]")}`);
}

/** Without a selection, the list of titles opens. @param {HTMLTextAreaElement} field */
function link(field) {
  const { value, selectionStart, selectionEnd } = field;
  const chosen = value.slice(selectionStart, selectionEnd).trim();
  const start = value.indexOf(chosen, selectionStart);
  type(field, start, start + chosen.length, chosen ? `[[${chosen}]]` : "[[");
}

/** @param {HTMLTextAreaElement} field @param {File[]} files */
async function addPictures(field, files) {
  if (page.viewAs) return toast(noteFor(words.onlyLooking));
  field.parentElement?.querySelector(".upload-problem")?.remove();
  for (const file of files) {
    const waiting = fromTemplate("upload-template");
    field.parentElement?.append(waiting);
    const body = new FormData();
    for (const [name, value] of Object.entries({ file, field: String(field.dataset.field), append: "false" }))
      body.set(name, value);
    const headers = { "X-CSRFToken": csrfToken(), "Idempotency-Key": newRequestKey() };
    const options = { method: "POST", body, headers, signal: AbortSignal.timeout(UPLOAD_MS) };
    const response = await fetch(String(field.dataset.pictures), options).catch(() => null);
    const answer = await response?.json().catch(() => null);
    // A push may have put a copy in its place.
    field.parentElement?.querySelector(".uploading")?.remove();
    if (!response?.ok || !answer) {
      const note = noteFor(problemsIn(response?.status ?? 0, answer)[0][1], response?.status);
      note.classList.add("upload-problem");
      return field.isConnected ? field.parentElement?.append(note) : toast(note);
    }
    if (!field.isConnected) return toast(fromTemplate("picture-waits-template"));
    field.closest("details")?.setAttribute("open", "");
    const place = field.selectionEnd;
    const beginsLine = !place || field.value[place - 1] === "\n";
    type(field, place, place, `${beginsLine ? "" : "\n"}${answer.data.markdown}\n`);
  }
}

/** @param {Event} event @param {DataTransfer | null} carried */
function takePictures(event, carried) {
  const files = [...(carried?.files ?? [])].filter((file) => file.type.startsWith("image/"));
  if (!(event.target instanceof HTMLTextAreaElement) || !event.target.dataset.pictures || !files.length) return;
  event.preventDefault();
  addPictures(event.target, files);
}

// The field keeps the focus, and a phone its keyboard.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest(".text-tools button")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(".text-tools button");
  if (!(button instanceof HTMLElement)) return;
  const { around, begins } = button.dataset;
  if (around) surround(fieldOf(button), around);
  else if (begins) beginLines(fieldOf(button), begins);
  else if ("link" in button.dataset) link(fieldOf(button));
  else if ("chooses" in button.dataset) button.parentElement?.querySelector("input")?.click();
});

document.addEventListener("keydown", continueList);

// Who clicks Edit begins to type. A finger may only want to scroll, and a keyboard is a tab away.
document.addEventListener("click", ({ target, detail }) => {
  const editor = target instanceof Element && target.closest(".editor > summary")?.parentElement;
  const field = editor instanceof HTMLElement ? editor.querySelector(".long-text textarea") : null;
  if (!(field instanceof HTMLTextAreaElement) || !detail || !matchMedia("(pointer: fine)").matches) return;
  requestAnimationFrame(() => document.activeElement?.matches("summary") && field.focus());
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.matches(".text-tools input")) return;
  addPictures(fieldOf(target), [...(target.files ?? [])]);
  target.value = "";
});

// A word processor copies a picture of its words along with them.
document.addEventListener("paste", (event) => {
  if (!event.clipboardData?.types.includes("text/rtf")) takePictures(event, event.clipboardData);
});
document.addEventListener("drop", (event) => takePictures(event, event.dataTransfer));
document.addEventListener("dragover", (event) => {
  const takesThem = event.target instanceof Element && event.target.matches("[data-pictures]");
  if (takesThem && event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
