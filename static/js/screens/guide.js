// The guided path keeps its answers in the address, so the name and the last step's numbers go there too.

import { inStorage } from "../lib/storage.js";

/** @typedef {Record<string, string>} Typed What was entered, by its names in the address. */

const STORAGE_KEY = "typed in the guide";
const TYPED_NAMES = /^(name$|points-|die-)/;

/** @returns {Typed} */
const remembered = () => inStorage(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}")) ?? {};

/** @param {Typed} typed */
const remember = (typed) => inStorage(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(typed)));

/** @returns {Typed} */
function inAddress() {
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => TYPED_NAMES.test(name)));
}

/**
 * @param {string} address
 * @param {Typed} typed
 */
function withTyped(address, typed) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(typed)) url.searchParams.set(name, value);
  return url.href;
}

/**
 * Makes it last through a reload, the links to earlier steps, and the browser's Back.
 * @param {Typed} typed
 */
export function keep(typed) {
  history.replaceState(history.state, "", withTyped(location.href, typed));
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".trail a"))) {
    link.href = withTyped(link.href, typed);
  }
  remember({ ...remembered(), ...typed });
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches("[data-in-address]") && !target.closest("dialog")) {
    keep({ [target.name]: target.value });
  }
});

// The browser's Back leads to a step whose address still has these as they were then.
addEventListener("pageshow", ({ persisted }) => {
  if (!document.querySelector(".guide")) return;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const shown = inAddress();
  const latest = persisted || arrival?.type === "back_forward" ? remembered() : {};
  // Without a name, the guide would begin again.
  const news = Object.entries(latest).filter(([name, value]) => value !== shown[name] && (value || name !== "name"));
  if (news.length) location.replace(withTyped(location.href, Object.fromEntries(news)));
  else remember(shown);
});
