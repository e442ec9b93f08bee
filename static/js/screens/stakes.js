// The amount of a request's stakes is a die or a number, whichever was chosen last.

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  for (const other of target.closest("[data-stakes] .danger-dice")?.querySelectorAll("input") ?? []) {
    if (other === target) continue;
    if (other.type === "text") other.value = "";
    else other.checked = false;
  }
});
