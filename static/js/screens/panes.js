// Panes behind tabs. On a phone each tab is a step for Back, and keeps its place, even through a reload.

import { page } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";

const layout = document.querySelector("[data-showing]");
const isNarrow = matchMedia("(max-width: 999px)");
const isTablet = matchMedia("(min-width: 740px) and (min-height: 600px)");
const PLACES = `places ${location.pathname}`;

const byDistance = { read: () => scrollY, restore: (top) => scrollTo(0, top ?? 0) };
const placeKeepers = {};
// Only a page that was shown before has a state. One opened anew starts at the top.
const places = (history.state?.pane && inStorage(() => JSON.parse(sessionStorage.getItem(PLACES)))) || {};

const keeperOf = (name) => placeKeepers[name] ?? byDistance;

// For a pane whose place is more than a distance from the top.
export function keepPlaceWith(name, keeper) {
  placeKeepers[name] = keeper;
}

function notePlace() {
  if (isNarrow.matches) places[layout.dataset.showing] = keeperOf(layout.dataset.showing).read();
}

// Side by side, the scene and the sheet share the centre. The home takes the place of Play too.
function centreWith(name) {
  const { centre } = layout.dataset;
  if (centre && ["home", "scene", "details"].includes(name)) return name;
  return name === "play" && centre === "home" ? "details" : centre;
}

const stateWith = (name) => ({ pane: name, centre: centreWith(name) });

function markTabs() {
  const { showing, centre } = layout.dataset;
  // Where Play is always in view, it has no tab.
  const current = isNarrow.matches && !(showing === "play" && isTablet.matches && centre) ? showing : centre;
  for (const tab of document.querySelectorAll(".tabs [data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === current);
  }
}

function display(name, centre = centreWith(name)) {
  layout.dataset.showing = name;
  if (centre && layout.dataset.centre) layout.dataset.centre = centre;
  markTabs();
  layout.dispatchEvent(new Event("zwielicht:shown", { bubbles: true }));
  // What waits stands at the top. The log says by itself what is new above its reader's place.
  const isWaiting = name !== "log" && document.querySelector(`.tabs [data-tab=${name}] .count:not(:empty)`);
  if (isNarrow.matches) keeperOf(name).restore(isWaiting ? null : places[name]);
}

export function showPane(name, { fromTop = false } = {}) {
  if (!layout) return;
  const isShown = layout.dataset.showing === name;
  document.dispatchEvent(new CustomEvent("zwielicht:pane", { detail: name }));
  notePlace();
  if (fromTop || isShown) delete places[name];
  history[isNarrow.matches && !isShown ? "pushState" : "replaceState"](stateWith(name), "");
  display(name);
}

export function restorePane() {
  if (!layout) return;
  history.scrollRestoration = "manual";
  // A link can name the pane that a page opens with.
  const linked = location.hash.startsWith("#pane-") && document.getElementById(location.hash.slice(1))?.dataset.pane;
  // A sheet that has changed hands has no Play any more.
  const isKnown = layout.querySelector(`[data-pane=${history.state?.pane}]`);
  if (!isKnown) history.replaceState(stateWith(linked || layout.dataset.showing), "", linked ? location.pathname + location.search : undefined);
  display(history.state.pane, history.state.centre);
  for (const size of [isNarrow, isTablet]) size.addEventListener("change", markTabs);

  addEventListener("popstate", ({ state }) => {
    // A link within the page makes a step without a state.
    if (!state) return history.replaceState(stateWith(layout.dataset.showing), "");
    if (state.pane === layout.dataset.showing || !layout.querySelector(`[data-pane=${state.pane}]`)) return;
    notePlace();
    display(state.pane);
  });
  const storePlaces = () => {
    notePlace();
    inStorage(() => sessionStorage.setItem(PLACES, JSON.stringify(places)));
  };
  addEventListener("pagehide", storePlaces);
  // A phone may throw a page in the background away without a word.
  document.addEventListener("visibilitychange", storePlaces);
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("button[data-tab]");
  if (tab) showPane(tab.dataset.tab, { fromTop: !tab.closest(".tabs") });
});

// A link to something that may lie behind another tab.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-across-panes]");
  if (!link) return;
  event.preventDefault();
  const place = document.querySelector(link.hash);
  const pane = place.closest("[data-pane]");
  if (!pane.offsetParent) showPane(pane.dataset.pane);
  if (place !== pane) place.scrollIntoView();
  place.focus({ preventScroll: true });
});

// When the evening begins, the scene takes the centre, unless the sheet is being written on.
document.addEventListener("zwielicht:news", ({ detail: { steps } }) => {
  const begins = steps.some(({ dataset }) => ["session_started", "session_reopened"].includes(dataset.kind));
  const isFree = layout?.dataset.centre && !isNarrow.matches && !layout.querySelector(".editor[open]");
  if (begins && isFree && page.role === "player") showPane("scene");
  // A new scene is read from its top.
  if (steps.some(({ dataset }) => dataset.kind === "new_scene")) document.getElementById("pane-scene")?.scrollTo(0, 0);
});

for (const type of ["focusin", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    document.body.toggleAttribute("data-js-typing", type === "focusin" && target.matches("textarea, [type=text]"));
  });
}
