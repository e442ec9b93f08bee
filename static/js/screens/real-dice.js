// Forms that roll dice: which real dice they want, and when Enter sends them.

// Enter must not roll while a check is still being put together.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !target.matches("input")) return;
  const isChip = target.matches(".chip > input");
  if (!isChip && !target.form?.querySelector("[name=extra_dice], [data-wanted-dice]")) return;
  event.preventDefault();
  if (target.matches("[type=checkbox], [type=radio]")) target.click();
  else if (target.name === "faces" && target.value.trim()) target.form.requestSubmit();
  // This puts a phone's keyboard away.
  else if (matchMedia("(pointer: coarse)").matches) target.blur();
});

// A regeneration wants a die for each who is ticked, and for companions unless they get a number.
document.addEventListener("input", ({ target: { form } }) => {
  const list = form?.querySelector("[data-wanted-dice]");
  if (!list) return;
  const chosen = new FormData(form);
  const companionsRoll = chosen.getAll("companions").includes("true") && !chosen.get("companion_amount");
  for (const die of list.children) {
    const { character, companion } = die.dataset;
    die.hidden = !chosen.getAll("characters").includes(character) || Boolean(companion && !companionsRoll);
  }
});
