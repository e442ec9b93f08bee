// The library's editor. A list saves itself as a whole, through one hidden field.

const dialog = document.getElementById("dialog");
const ticked = (place) => [...place.querySelectorAll("[type=checkbox]:checked")].map(({ value }) => value);

function choicesIn(list) {
  const choices = [...list.querySelectorAll("[data-one-choice]")].map((choice) => {
    const { value, placeholder } = choice.querySelector("[type=text]");
    return { name: value.trim() || placeholder, entries: ticked(choice) };
  });
  return choices.filter(({ entries }) => entries.length);
}

function save({ target }) {
  const list = target.matches("[type=checkbox], [type=text]") && target.closest("[data-collects]");
  if (!list) return;
  const field = list.querySelector("[data-save]");
  field.value = JSON.stringify(list.dataset.collects === "choices" ? choicesIn(list) : ticked(list));
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (target.type === "checkbox") field.dispatchEvent(new Event("change", { bubbles: true }));
}

function give(select) {
  if (!select.value) return;
  const chips = select.parentElement.previousElementSibling;
  let box = chips.querySelector(`[value="${select.value}"]`);
  if (!box) {
    box = Object.assign(document.createElement("input"), { type: "checkbox", value: select.value });
    const chip = Object.assign(document.createElement("label"), { className: "chip" });
    chip.append(box, select.selectedOptions[0].text);
    chips.append(chip);
  }
  box.checked = true;
  select.value = "";
  save({ target: box });
}

dialog.addEventListener("input", save);
dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-gives]");
  if (button) give(button.previousElementSibling);
});

// A library may have thousands of things to give, so they are sent once for all menus.
document.addEventListener("htmx:after:swap", () => {
  for (const select of dialog.querySelectorAll("[data-givable]:not(:has(optgroup))")) {
    select.append(document.getElementById("givable").content.cloneNode(true));
  }
});

document.addEventListener("zwielicht:done", ({ target, detail }) => {
  const address = target.dataset.thenOpens;
  if (address) htmx.ajax("GET", address.replace("/0/", `/${detail.id}/`), { target: dialog, swap: "innerHTML" });
});

// The last keystroke in the editor may be saved only after it has closed.
new MutationObserver(([{ target }]) => {
  const filter = document.getElementById("library-filter");
  if (filter && !dialog.open && target.dataset.state === "saved") filter.requestSubmit();
}).observe(document.getElementById("save-status"), { attributeFilter: ["data-state"] });
