// The journal, beside a screen of play or at its own address. A link with data-journal opens in it,
// and so does the address in a control's data-opens once its action has succeeded.

import "../forms/link-suggestions.js";
import { saveWithin } from "../forms/autosave.js";
import { read } from "../lib/loading.js";
import { fromTemplate, page, words } from "../lib/page.js";
import { noteFor, toast } from "../forms/problems.js";
import { isInScene, turnToShownPage } from "./scene.js";

const FILTER_PAUSE_MS = 150;
const CONTENTS_PAUSE_MS = 1000;
const GIVE_WAY = ["party", "prep", "log"];
const TYPED_IN = "textarea, [type=text], [type=search], [type=number]";

const journal = document.getElementById("journal");
const contents = document.getElementById("journal-contents");
const leaf = document.getElementById("journal-page");
const isBeside = journal?.matches(".beside");
const isNarrow = matchMedia("(max-width: 999px)");
const contentsAddress = `/campaigns/${page.campaign}/journal/`;

// For each of the two parts, its newest request. Only that one's answer is shown.
const requests = new Map();
let address = isBeside ? null : location.pathname;
let cameFrom = null;
let mostLines = null;
let isStale = false;
let newsHeard = 0;
let filterTimer;
let contentsTimer;

const goneHtml = () => fromTemplate("journal-gone").outerHTML;
const partFor = (wanted) => (wanted === contentsAddress ? contents : leaf);

function queryOf(part) {
  const filters = part === contents && document.getElementById("journal-filters");
  const query = new URLSearchParams(filters ? new FormData(filters) : {});
  if (filters && mostLines) query.set("most", mostLines);
  if (page.viewAs) query.set("as", page.viewAs);
  return query;
}

// Gives the HTML, null if there is no answer, and undefined if a newer request has taken over.
async function fetchPart(wanted) {
  const [part, request] = [partFor(wanted), {}];
  requests.set(part, request);
  let html = null;
  try {
    const response = await fetch(`${wanted}part/?${queryOf(part)}`, { headers: { "HX-Request": "true" }, cache: "no-store" });
    if (response.ok) html = await response.text();
    else if (response.status === 404) html = goneHtml();
  } catch {
    // What is on the screen stays.
  }
  return requests.get(part) === request ? html : undefined;
}

const tellOfChange = () => journal.dispatchEvent(new Event("zwielicht:journal"));
const swap = (target, how, text) => htmx.swap({ sourceElement: target, target, swap: how, text });

// The filters stay as they are, as somebody may be typing in them.
function drawContents(html) {
  const lines = document.getElementById("journal-lines");
  const fresh = lines && new DOMParser().parseFromString(html, "text/html").getElementById("journal-lines");
  return fresh ? swap(lines, "outerMorph", fresh.outerHTML) : swap(contents, "innerHTML", html);
}

async function refreshContents() {
  const html = await fetchPart(contentsAddress);
  if (html) await drawContents(html);
}

// First lines and marks follow at their leisure, as a writer saves every few words.
function refreshContentsSoon() {
  if (contentsTimer) return;
  contentsTimer = setTimeout(() => {
    contentsTimer = null;
    if (contents.offsetParent && !requests.get("opening")) refreshContents();
  }, CONTENTS_PAUSE_MS);
}

// It waits while somebody writes, so that their own saves fetch nothing.
async function refreshPage() {
  isStale = leaf.contains(document.activeElement) && document.activeElement.matches(TYPED_IN);
  if (isStale || leaf.hidden || journal.hidden || requests.get("opening")) return;
  const wanted = address;
  const html = await fetchPart(wanted);
  // Words that can no longer be saved stay, so that they can be copied.
  if (html === goneHtml() && (await saveWithin(leaf))) return;
  if (html && wanted === address) await swap(leaf, "innerMorph", html).then(tellOfChange);
  refreshContentsSoon();
}

async function display(wanted, { takesFocus = () => true } = {}) {
  const [part, heardBefore] = [partFor(wanted), newsHeard];
  requests.set("opening", wanted);
  const html = await fetchPart(wanted);
  if (requests.get("opening") !== wanted || html === undefined) return false;
  requests.delete("opening");
  if (!html) return void toast(noteFor(words.offline));
  if (journal.hidden) cameFrom = { control: document.activeElement, top: scrollY };
  address = wanted;
  journal.hidden = part.hidden = false;
  document.body.toggleAttribute("data-js-journal", isBeside);
  leaf.hidden = part !== leaf;
  if (isBeside) contents.hidden = part !== contents;
  contents.toggleAttribute("data-behind", part !== contents);
  await (part === contents ? drawContents(html) : swap(leaf, "innerHTML", html));
  tellOfChange();
  (isBeside && !isNarrow.matches ? journal : document.scrollingElement).scrollTop = leaf.scrollTop = 0;
  const heading = part.querySelector("h2");
  if (!isBeside && heading) document.title = [heading.textContent, ...document.title.split(" · ").slice(-2)].join(" · ");
  if (takesFocus()) heading?.focus({ preventScroll: true });
  // The page has lost its mark.
  if (part === leaf && contents.offsetParent) refreshContents();
  // What was on its way may be older than news that came meanwhile.
  if (newsHeard !== heardBefore) (part === contents ? refreshContents : refreshPage)();
  return true;
}

// Each page is a step for Back.
export async function openJournal(wanted, options) {
  if (!journal) return location.assign(wanted);
  const isOpen = wanted === address;
  if (!(await display(wanted, options)) || isOpen) return;
  const steps = (history.state?.steps ?? 0) + 1;
  const own = wanted + (page.viewAs ? `?as=${page.viewAs}` : "");
  history.pushState({ ...history.state, journal: wanted, steps }, "", isBeside ? undefined : own);
}

function hide() {
  requests.delete("opening");
  if (journal.hidden) return;
  const hadFocus = journal.contains(document.activeElement);
  journal.hidden = true;
  document.body.removeAttribute("data-js-journal");
  address = null;
  leaf.replaceChildren();
  tellOfChange();
  if (isNarrow.matches) scrollTo(0, cameFrom.top);
  if (hadFocus) cameFrom.control.focus({ preventScroll: true });
}

function close() {
  hide();
  if (history.state?.steps) history.go(-history.state.steps);
}

// An enlarged picture goes as soon as it is no longer the one that its reader may see.
async function followPicture() {
  const picture = document.querySelector("#dialog [data-picture-of]");
  if (!picture) return;
  const response = await read(`/pages/${picture.dataset.pictureOf}/picture/dialog/`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (!html.includes(`"${picture.getAttribute("href")}"`)) picture.closest("dialog")?.close();
}

function followNews({ target: { dataset: { pages, shown } } }) {
  newsHeard++;
  followPicture();
  if (pages === "all" && !journal.hidden && !contents.hidden) refreshContents();
  else refreshContentsSoon();
  // The dashboard has a chip for it, and the journal would cover the party.
  if (shown && page.screen !== "dashboard") show(shown);
  if (journal.hidden) return;
  if (pages === "all" || pages.split(" ").includes(leaf.querySelector("[data-page]")?.dataset.page)) refreshPage();
}

// A field that the journal has covered takes no more typing.
const isInAField = () => document.activeElement.matches(TYPED_IN) && document.activeElement.offsetParent;

// A screen without a scene for it opens it in the journal. Nobody is torn out of what they are writing.
function show(id) {
  const [wanted, focused] = [`/pages/${id}/`, document.activeElement];
  const isBusy = (focused.matches(TYPED_IN) && focused.value) || document.querySelector("dialog[open]");
  const options = { takesFocus: () => !isInAField() };
  if (!isBusy) return isInScene(id) ? turnToShownPage(options) : openJournal(wanted, options);
  const note = fromTemplate("journal-shown");
  Object.assign(note.querySelector("a"), { href: wanted }).dataset.shown = id;
  toast(note);
}

function start() {
  document.getElementById("journal-news").addEventListener("zwielicht:pushed", followNews);
  // A page lists its relations and its boards.
  document.getElementById("board-news").addEventListener("zwielicht:pushed", ({ target }) => "changed" in target.dataset && ++newsHeard && refreshPage());
  leaf.addEventListener("focusout", () => setTimeout(() => isStale && refreshPage()));
  contents.addEventListener("submit", (event) => event.target.id === "journal-filters" && event.preventDefault());
  contents.addEventListener("zwielicht:done", ({ target }) => target.id === "journal-all-read" && refreshContents());
  contents.addEventListener("input", () => {
    mostLines = null;
    clearTimeout(filterTimer);
    filterTimer = setTimeout(refreshContents, FILTER_PAUSE_MS);
  });
  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (control.matches("a[data-journal]")) {
      event.preventDefault();
      document.getElementById("dialog").close();
      control.closest("#toast > *")?.remove();
      if (control.dataset.shown && isInScene(control.dataset.shown)) turnToShownPage();
      else openJournal(control.pathname);
    } else if (control.id === "journal-close") {
      close();
    } else if (control.id === "journal-further") {
      mostLines = control.dataset.most;
      refreshContents();
    }
  });
  addEventListener("popstate", ({ state }) => {
    const wanted = isBeside ? state?.journal : location.pathname;
    if (!wanted) hide();
    else if (wanted !== address) display(wanted);
  });
  if (!isBeside) return;
  // Where a pane has no room beside the journal, a link into it needs that room.
  document.addEventListener("zwielicht:pane", ({ detail: name }) => (isNarrow.matches || GIVE_WAY.includes(name)) && hide());
  document.addEventListener("keydown", ({ key, target }) => {
    const isForOthers = target.closest(`${TYPED_IN}, .menu, #shown`) || document.querySelector("dialog[open]");
    if (key === "Escape" && !journal.hidden && !isForOthers) close();
  });
  if (history.state?.journal) display(history.state.journal, { takesFocus: () => false });
}

document.addEventListener("zwielicht:done", ({ target, detail }) => {
  if (target.dataset.opens) openJournal(target.dataset.opens.replace("/0/", `/${detail?.id}/`));
});

if (journal) start();
