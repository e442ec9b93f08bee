// The stakes in the dialog that asks for a check.

// Their fold is near the dialog's foot, and would open out of sight.
document.addEventListener(
  "toggle",
  ({ target }) => target instanceof Element && target.matches("[data-stakes][open]") && target.scrollIntoView(),
  true,
);

// The amount is a die or a number, whichever was chosen last.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  for (const other of target.closest("[data-stakes] .danger-dice")?.querySelectorAll("input") ?? []) {
    if (other === target) continue;
    if (other.type === "text") other.value = "";
    else other.checked = false;
  }
});
