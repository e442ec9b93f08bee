// Suggests titles after [[ in the chat box and in every field with data-links.

import { caretLine } from "../lib/focus.js";
import { announce, fromTemplate } from "../lib/page.js";

const FIELDS = "[data-links], #chat [name=text]";
const OPEN_LINK = /\[\[([^[\]|\n]{0,100})$/;
const PAUSE_MS = 100;
const LEAST_ROOM_PX = 140;

const source = document.getElementById("link-suggestions")?.dataset.from;
let field = null;
let list = null;
let timer;

const typedIn = (box) => box.value.slice(0, box.selectionStart).match(OPEN_LINK)?.[1];
const chosen = () => list.querySelector("[aria-selected=true]");

function dismiss() {
  clearTimeout(timer);
  list?.remove();
  for (const name of ["aria-controls", "aria-activedescendant"]) field?.removeAttribute(name);
  list = field = null;
}

function choose(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function place() {
  const { top, bottom, left, width } = caretLine(field);
  const below = visualViewport.offsetTop + visualViewport.height - bottom;
  const isAbove = below < LEAST_ROOM_PX && top > below;
  Object.assign(list.style, { left: `${left}px`, width: `${width}px`, maxHeight: `${(isAbove ? top : below) - 8}px` });
  list.style.top = `${isAbove ? top - list.offsetHeight : bottom}px`;
}

async function suggest(box) {
  const typed = typedIn(box);
  const response = await fetch(`${box.dataset.suggests ?? source}?${new URLSearchParams({ q: typed })}`).catch(() => null);
  const found = response?.ok ? (await response.json()).results : [];
  if (document.activeElement !== box || typedIn(box) !== typed) return;
  dismiss();
  if (!found.length) return;
  [field, list] = [box, fromTemplate("link-suggestions")];
  for (const [index, { title }] of found.entries()) {
    const option = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, textContent: title });
    option.setAttribute("role", "option");
    list.append(option);
  }
  list.dataset.typed = typed;
  // The field keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.matches("li") && accept(target));
  (box.closest("dialog, main, aside") ?? document.body).append(list);
  field.setAttribute("aria-controls", list.id);
  place();
  choose(list.firstElementChild);
  announce(`${list.ariaLabel}: ${found[0].title}`);
}

function accept(option) {
  const [box, typed] = [field, typedIn(field)];
  dismiss();
  if (typed === undefined) return;
  // In a link that is already closed, only its title is replaced.
  const rest = box.value.slice(box.selectionStart).match(/^[^[\]|\n]*(\]\]|(?=\\?\|[^[\]\n]*\]\]))/);
  box.setSelectionRange(box.selectionStart - typed.length, box.selectionStart + (rest?.[0].length ?? 0));
  // This keeps the browser's own undo, and tells the field that it was typed in.
  document.execCommand("insertText", false, option.textContent + (rest?.[1] ?? "]]"));
}

document.addEventListener("input", ({ target }) => {
  if (!source || !target.matches(FIELDS)) return;
  if (typedIn(target) === undefined) return dismiss();
  clearTimeout(timer);
  timer = setTimeout(() => suggest(target), PAUSE_MS);
});

function steer(event) {
  if (!list || event.target !== field || event.isComposing) return;
  const { key } = event;
  if (key === "ArrowDown") choose(chosen().nextElementSibling ?? list.firstElementChild);
  else if (key === "ArrowUp") choose(chosen().previousElementSibling ?? list.lastElementChild);
  else if (key === "Escape") dismiss();
  else if ((key === "Enter" || key === "Tab") && typedIn(field) !== undefined) takeChosen();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

// A quick typist may be ahead of the list.
async function takeChosen() {
  if (list.dataset.typed !== typedIn(field)) await suggest(field);
  if (list) accept(chosen());
}

document.addEventListener("keydown", steer, true);
document.addEventListener("focusout", ({ target }) => target === field && dismiss());
document.addEventListener("selectionchange", () => field && typedIn(field) === undefined && dismiss());
document.addEventListener("scroll", ({ target }) => list && target !== list && place(), true);
