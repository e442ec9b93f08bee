// The boxes of a prepared scene's editor. Each offers the few choices that fit what is typed, and a new thing.

const MOST_SHOWN = 6;
const MARGIN_PX = 12;

/** @param {string} name */
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {EventTarget | null} target @returns {HTMLFormElement | null} */
const finderOf = (target) => (target instanceof Element ? target.closest("form.finder") : null);

/** @param {Element} finder @param {string} selector */
const partOf = (finder, selector) => /** @type {HTMLElement} */ (finder.querySelector(selector));

/** @param {Element} finder */
const boxOf = (finder) => /** @type {HTMLInputElement} */ (partOf(finder, "[type=text]"));

/** @param {Element} finder */
const buttonsOf = (finder) => [...finder.querySelectorAll("button")];

/** The lower, the better it fits. @param {string} name @param {string} typed */
const rankOf = (name, typed) => [name === typed, name.startsWith(typed), name.includes(typed)].indexOf(true);

/** @param {HTMLFormElement} finder */
function offer(finder) {
  const typed = plain(boxOf(finder).value);
  const group = /** @type {HTMLElement} */ (finder.parentElement);
  // An opponent of the library can be added again, for one more.
  const there = new Set([...group.querySelectorAll("li[data-field=id]")].map((line) => line.getAttribute("data-id")));
  const choices = buttonsOf(finder).filter(({ dataset }) => dataset.name);
  const ranked = choices.map((button) => ({ button, rank: rankOf(plain(String(button.dataset.name)), typed) }));
  const fitting = ranked
    .filter(({ button, rank }) => rank >= 0 && !(button.name === "id" && there.has(button.value)))
    .sort((one, other) => one.rank - other.rank);
  const shown = fitting.slice(0, MOST_SHOWN).map(({ button }) => button);
  for (const button of choices) button.hidden = !shown.includes(button);
  partOf(finder, ".found").prepend(...shown);
  partOf(finder, ".further").hidden = fitting.length <= MOST_SHOWN;
  const isPage = ["place", "person"].includes(String(group.dataset.kind));
  const mayBeNew = typed && !(isPage && ranked.some(({ rank }) => rank === 0));
  partOf(finder, ".new").hidden = !mayBeNew;
  const usual = typed && (shown[0] ?? (mayBeNew && partOf(finder, "[data-usual]")));
  for (const button of buttonsOf(finder)) button.classList.toggle("on-enter", button === usual);
  partOf(finder, ".found").hidden = !(shown.length || mayBeNew);
  place(finder);
}

/** Below its box, unless there is more room above and too little below. @param {HTMLFormElement} finder */
function place(finder) {
  const [found, box] = [partOf(finder, ".found"), boxOf(finder).getBoundingClientRect()];
  const frame = /** @type {HTMLElement} */ (finder.closest("dialog")).getBoundingClientRect();
  // A phone's keyboard covers the lower part of the dialog.
  const floor = visualViewport ? visualViewport.offsetTop + visualViewport.height : frame.bottom;
  const [above, below] = [box.top - frame.top, Math.min(frame.bottom, floor) - box.bottom];
  const isAbove = found.scrollHeight + MARGIN_PX > below && above > below;
  found.classList.toggle("above", isAbove);
  found.style.maxHeight = `${(isAbove ? above : below) - MARGIN_PX}px`;
}

/** @param {HTMLFormElement} finder */
function putAway(finder) {
  if (finder.contains(document.activeElement)) boxOf(finder).focus();
  partOf(finder, ".found").hidden = true;
}

/** @param {KeyboardEvent} event @param {HTMLFormElement} finder */
function steer(event, finder) {
  const [box, isOpen] = [boxOf(finder), !partOf(finder, ".found").hidden];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape" && isOpen) putAway(finder);
  else if (event.key === "Enter" && event.target === box) {
    offer(finder);
    partOf(finder, ".on-enter")?.click();
  } else if (step) {
    if (!isOpen) offer(finder);
    const stops = [box, ...buttonsOf(finder).filter((button) => button.offsetParent)];
    stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
  } else return;
  event.preventDefault();
}

/** @param {string} type @param {(event: any, finder: HTMLFormElement) => unknown} handle */
function listen(type, handle) {
  document.addEventListener(type, (event) => {
    const finder = finderOf(event.target);
    if (finder) handle(event, finder);
  });
}

listen("input", (_event, finder) => offer(finder));
listen("click", ({ target }, finder) => target === boxOf(finder) && offer(finder));
listen("keydown", (event, finder) => event.isComposing || steer(event, finder));
listen("submit", (_event, finder) => putAway(finder));
listen("focusout", ({ relatedTarget }, finder) => {
  if (finderOf(relatedTarget) !== finder) partOf(finder, ".found").hidden = true;
});
// The box keeps the focus, and a phone its keyboard.
listen("mousedown", (event) => event.target.closest(".found") && event.preventDefault());
