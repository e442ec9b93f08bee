// The guided path keeps its answers in the address, so a name that is being typed goes there too.

import { inStorage } from "../lib/storage.js";

const NAME_KEY = "name in the guide";
const remember = (name) => inStorage(() => sessionStorage.setItem(NAME_KEY, name));

function withName(address, name) {
  const named = new URL(address);
  named.searchParams.set("name", name);
  return named;
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-in-address]") || target.closest("dialog")) return;
  history.replaceState(history.state, "", withName(location.href, target.value));
  for (const link of document.querySelectorAll(".trail a")) link.href = withName(link.href, target.value);
  remember(target.value);
});

// The browser's Back leads to a step whose address still has the name as it was then.
addEventListener("pageshow", ({ persisted }) => {
  if (!document.querySelector(".guide")) return;
  const shown = new URLSearchParams(location.search).get("name");
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const latest = cameBack && inStorage(() => sessionStorage.getItem(NAME_KEY));
  if (latest && latest !== shown) location.replace(withName(location.href, latest));
  else remember(shown);
});

// In a form that Enter does not send, it goes on to the field of this name.
document.addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && !event.isComposing && event.target.dataset.enterLeadsTo;
  if (!next) return;
  event.preventDefault();
  event.target.form.elements[next].focus();
});
