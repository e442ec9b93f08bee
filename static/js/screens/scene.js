// The page that a GM shows in the scene, and the search among the people in the GM's dialog.

import { read } from "../lib/loading.js";
import { page } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";
import { showPane } from "./panes.js";

// Holds the showing that this viewer has folded away. The next one is open again.
const FOLDED = `folded ${page.campaign} ${page.seat ?? "table"}`;

const shown = document.getElementById("shown");
let folded = inStorage(() => localStorage.getItem(FOLDED));
/** @type {string | undefined} */
let showing;
/** @type {Element | null} */
let cameFrom = null;

const foldOf = () => shown?.querySelector("details");

function followShowing() {
  const fold = foldOf();
  if (fold && fold.dataset.showingOf !== showing) fold.open = fold.dataset.showingOf !== folded;
  showing = fold?.dataset.showingOf;
}

function rememberFold() {
  const fold = foldOf();
  if (!fold || fold.open === (folded !== showing)) return;
  folded = fold.open ? "" : showing;
  inStorage(() => localStorage.setItem(FOLDED, folded));
}

/**
 * Whether this screen has that page in its scene.
 * @param {string} id
 */
export const isInScene = (id) => shown?.dataset.page === id;

/** @param {{ takesFocus?: () => boolean }} options */
export function turnToShownPage({ takesFocus = () => true } = {}) {
  if (!shown?.contains(document.activeElement)) cameFrom = document.activeElement;
  showPane("scene", { fromTop: true });
  shown?.closest(".pane")?.scrollTo(0, 0);
  if (takesFocus()) shown?.querySelector("summary")?.focus({ preventScroll: true });
  markAsRead();
}

// Asking for a page takes its mark off, so the bell does not count what is open on the screen.
async function markAsRead() {
  if (document.hidden || page.table) return;
  await read(`/pages/${shown?.dataset.page}/part/`).catch(() => null);
  document.dispatchEvent(new Event("zwielicht:read"));
}

/** @param {KeyboardEvent} event */
function foldOnEscape({ key }) {
  const fold = foldOf();
  if (key !== "Escape" || !fold) return;
  fold.open = false;
  const next = cameFrom instanceof HTMLElement && cameFrom.offsetParent ? cameFrom : fold.querySelector("summary");
  next?.focus({ preventScroll: true });
}

/** @param {HTMLInputElement} box */
function filterPeople(box) {
  const wanted = box.value.trim().toLowerCase();
  for (const chip of box.closest("fieldset")?.querySelectorAll("label") ?? []) {
    const name = chip.querySelector(".clip")?.textContent?.toLowerCase() ?? "";
    chip.hidden = !(name.includes(wanted) || chip.querySelector(":checked"));
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
const isPeopleFilter = (target) => target instanceof HTMLInputElement && target.id === "scene-people-filter";

document.addEventListener("input", ({ target }) => isPeopleFilter(target) && filterPeople(target));
// Enter would save the scene before anybody is chosen.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isPeopleFilter(event.target)) event.preventDefault();
});

shown?.addEventListener("zwielicht:pushed", followShowing);
shown?.addEventListener("keydown", foldOnEscape);
shown?.addEventListener("toggle", rememberFold, true);
followShowing();
