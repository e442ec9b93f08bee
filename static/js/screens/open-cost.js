// One cost is open at a time, and the others are a line each.

export {};

const list = document.getElementById("prompts");

/** @returns {HTMLElement | null | undefined} */
const openCost = () => list?.querySelector(":scope > .cost[data-js-open]");

/** @param {Element} cost */
function unfold(cost) {
  for (const prompt of list?.children ?? []) {
    prompt.toggleAttribute("data-js-open", prompt === cost);
    prompt.removeAttribute("data-js-late");
  }
}

function openOldest() {
  const oldest = list?.querySelector(":scope > .cost");
  if (oldest && !openCost()) unfold(oldest);
}

/**
 * What belongs above the open cost would push it down, so it waits below until another opens.
 * @param {MutationRecord[]} changes
 */
function keepInPlace(changes) {
  const cost = openCost();
  const moved = new Set(changes.flatMap((change) => [...change.removedNodes]));
  for (const arrival of changes.flatMap((change) => [...change.addedNodes])) {
    if (!cost || !(arrival instanceof Element) || moved.has(arrival)) continue;
    const isAbove = cost.compareDocumentPosition(arrival) & Node.DOCUMENT_POSITION_PRECEDING;
    if (isAbove) arrival.setAttribute("data-js-late", "");
  }
}

if (list) {
  list.addEventListener("click", ({ target }) => {
    const cost = target instanceof Element && target.closest("[data-opens-cost]")?.closest("li");
    if (!cost) return;
    unfold(cost);
    cost.focus({ preventScroll: true });
    cost.scrollIntoView({ block: "nearest" });
  });
  new MutationObserver((changes) => {
    keepInPlace(changes);
    openOldest();
  }).observe(list, { childList: true });
  openOldest();
}
