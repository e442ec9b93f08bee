// Enter in the search for a thing takes the one that is called so, or the only one that was found.

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !(box instanceof HTMLInputElement && box.matches("[data-finds-things]"))) return;
  const list = /** @type {HTMLElement} */ (document.querySelector(".things-found"));
  const found = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(":scope > button")]);
  const typed = box.value.trim().toLowerCase();
  const isOnly = found.length === 1 && list.dataset.for?.toLowerCase() === typed;
  const meant = isOnly ? found[0] : found.find((each) => each.textContent?.trim().toLowerCase() === typed);
  if (!meant) return;
  event.preventDefault();
  meant.click();
});
