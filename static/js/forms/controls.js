// Small behaviours that markup asks for with data attributes.

import { announce, page, words } from "../lib/page.js";

function copy(field) {
  // The clipboard API is missing over plain HTTP.
  field.select();
  document.execCommand("copy");
  announce(words.copied);
}

function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("a, button");
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (control || !menu.contains(target)) closeMenu(menu);
  }
  if (!control) return;
  const { copies, fills, value } = control.dataset;
  if (copies) {
    copy(document.getElementById(copies));
    control.textContent = words.copied;
  }
  if (fills) control.form.elements[fills].value = value;
  if ("prints" in control.dataset) print();
  if (page.viewAs && control.matches("a[href^='/']:not([data-own-view])")) {
    control.search = `?as=${page.viewAs}`;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector("details.menu[open]");
  if (menu) closeMenu(menu);
});

// A name that wraps is still one line.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-one-line]")) event.preventDefault();
});

// Checkboxes of which at most one is ticked. Unlike radio buttons, they can be unticked.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-one-of]") || !target.checked) return;
  for (const other of target.form.querySelectorAll(`[data-one-of][name="${target.name}"]`)) {
    other.checked = other === target;
  }
});

// A line typed into an "add" box is saved on leaving it, like every other field.
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = target.closest("form[data-adds]");
  if (form && !form.contains(relatedTarget) && document.hasFocus() && form.elements.name.value.trim()) {
    form.requestSubmit();
  }
});

document.addEventListener("zwielicht:done", ({ target, detail }) => {
  const output = target.querySelector("[data-shows-token]");
  if (!output) return;
  output.hidden = false;
  output.querySelector("input").value = detail.token;
  htmx.trigger("#tokens", "refresh");
});

// Unlike a disabled button, such a one keeps the focus when its turn has passed or is yet to come.
function ignoreIfDisabled(event) {
  if (!event.target.closest("[aria-disabled=true]")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreIfDisabled, true);
