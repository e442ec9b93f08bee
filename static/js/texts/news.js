// What the server tells of edits: texts on this screen follow, and show who else is writing.

import { addSaverKind, saverOf, saveWithin } from "../forms/autosave.js";
import { toast } from "../forms/problems.js";
import { fromTemplate, page } from "../lib/page.js";
import { readAsViewer, SharedText } from "./shared-text.js";

const WRITING_MS = 6000;
const CONTROLS = "a, input";

addSaverKind("[data-typed]", SharedText);

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/** @param {HTMLElement} field @returns {SharedText} */
const sharedTextOf = (field) => saverOf(field);

/** For each field, who has lately written in it, with the timer that ends that. @type {WeakMap<HTMLElement, Map<string, number>>} */
const writers = new WeakMap();
/** For each drawn text, its newest request. @type {WeakMap<HTMLElement, Promise<Response>>} */
const requests = new WeakMap();

/** @param {HTMLElement} field */
function showWriters(field) {
  field.parentElement?.querySelector(".writers")?.remove();
  const names = [...(writers.get(field)?.keys() ?? [])];
  if (!names.length) return;
  const note = fromTemplate(names.length > 1 ? "writers-template" : "writer-template");
  note.querySelector("bdi").textContent = names.join(", ");
  field.after(note);
}

/** @param {HTMLElement} field @param {string} name */
function noteWriter(field, name) {
  const timers = writers.get(field) ?? new Map();
  clearTimeout(timers.get(name));
  const end = () => timers.delete(name) && showWriters(field);
  writers.set(field, timers.set(name, setTimeout(end, WRITING_MS)));
  showWriters(field);
}

/** @param {HTMLElement} field */
function tellOfClash(field) {
  if (field.parentElement?.querySelector(".clash")) return;
  const note = fromTemplate("clash-template");
  field.parentElement?.append(note);
  if (note.getBoundingClientRect().bottom > innerHeight) toast(note.cloneNode(true));
}

/** Says whether it could. @param {HTMLElement} prose */
async function redraw(prose) {
  const request = readAsViewer(String(prose.dataset.drawn));
  requests.set(prose, request);
  const html = await request.then((response) => (response.ok ? response.text() : null)).catch(() => null);
  if (html !== null && requests.get(prose) === request) {
    const focused = all(CONTROLS, prose).findIndex((control) => control.matches(":focus"));
    prose.innerHTML = html;
    all(CONTROLS, prose)[focused]?.focus({ preventScroll: true });
  }
  return html !== null;
}

/** @param {Event} event */
function followNews({ target }) {
  const news = /** @type {HTMLElement} */ (target);
  const isEverything = "all" in news.dataset;
  const edits = all("[data-text]", news);
  /** @param {HTMLElement} text */
  const editsOf = (text) => edits.filter(({ dataset }) => dataset.text === text.dataset.text);
  for (const field of all("[data-typed]")) {
    const text = sharedTextOf(field);
    for (const { dataset, textContent: name } of editsOf(field)) {
      text.hear(Number(dataset.seq));
      if (dataset.seat !== page.seat) noteWriter(field, String(name));
      if ("clashed" in dataset && (text.ownSaves.size || text.isDirty)) tellOfClash(field);
    }
    if (isEverything) text.hear(0);
  }
  for (const prose of all("[data-drawn]")) {
    const embeds = all("[data-embeds]", prose).map(({ dataset }) => dataset.embeds);
    const embedsNews = embeds.length && (isEverything || edits.some(({ dataset }) => embeds.includes(dataset.text)));
    const ownNews = !("pushed" in prose.dataset) && (isEverything || editsOf(prose).length);
    if (embedsNews || (ownNews && !prose.previousElementSibling?.matches(".editor[open]"))) redraw(prose);
  }
}

document.getElementById("text-news")?.addEventListener("zwielicht:pushed", followNews);

// Opening an editor brings its texts up to date. Closing it shows them as they are read.
document.addEventListener(
  "toggle",
  async ({ target: editor }) => {
    if (!(editor instanceof HTMLDetailsElement) || !editor.matches(".editor")) return;
    if (editor.open) return void all("[data-typed]", editor).map((field) => sharedTextOf(field).catchUp());
    const prose = /** @type {HTMLElement | null} */ (editor.nextElementSibling);
    const isUnsaved = await saveWithin(editor);
    if (isUnsaved || (prose?.matches("[data-drawn]:not([data-pushed])") && !(await redraw(prose)))) editor.open = true;
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches(".clash button")) target.closest(".clash")?.remove();
});

// A tick is an edit of the text like any other.
document.addEventListener("change", async ({ target: box }) => {
  if (!(box instanceof HTMLInputElement) || !box.matches("[data-line]")) return;
  const { text: name } = /** @type {HTMLElement} */ (box.closest("[data-drawn]")).dataset;
  const { line = "", column, at } = box.dataset;
  const isTicked = box.checked;
  const field = /** @type {HTMLTextAreaElement} */ (all(`[data-typed][data-text="${name}"]`)[0]);
  const text = sharedTextOf(field);
  await text.catchUp({ evenIfClosed: true });
  const mark = [...line].slice(0, Number(column)).join("").length;
  const [before, after] = [line.slice(0, mark), line.slice(mark + 1)];
  const places = [...field.value.matchAll(/\[[ xX]\]/g)]
    .map(({ index }) => index + 1)
    .filter((place) => field.value.endsWith(before, place) && field.value.startsWith(after, place + 1));
  const [nearest] = places.sort((one, other) => Math.abs(one - Number(at)) - Math.abs(other - Number(at)));
  if (nearest === undefined || page.viewAs) {
    box.checked = !isTicked;
    return;
  }
  field.setRangeText(isTicked ? "x" : " ", nearest, nearest + 1);
  text.typed();
  text.save();
});
