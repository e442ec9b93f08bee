// The preview of an import. Each change reads the source again, and nothing is imported in between.

const TYPING_PAUSE_MS = 500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Element} form */
const readerOf = (form) => /** @type {HTMLButtonElement} */ (form.querySelector("[data-reads]"));

/** @param {Element} form */
const fileOf = (form) => /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));

/** @param {Element} form */
function read(form) {
  const reader = readerOf(form);
  // The answer that is on its way is for an earlier state. Its arrival starts the next reading.
  if (reader.matches("[data-js-busy]")) return;
  reader.removeAttribute("data-js-waiting");
  if (fileOf(form).value || form.querySelector("textarea")?.value.trim()) reader.click();
  else form.querySelector("#import-preview")?.replaceChildren();
}

/** @param {HTMLSelectElement} select */
function move(select) {
  const field = select.parentElement?.querySelector("input") ?? document.createElement("input");
  const value = select.value === "back" ? "" : `${field.value} ${select.value}`;
  select.after(Object.assign(field, { type: "hidden", name: `moves.${select.dataset.moves}`, value }));
  select.value = "";
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof HTMLElement && target.closest("[data-previewed]");
  if (!form) return;
  if (target instanceof HTMLSelectElement && target.dataset.moves) move(target);
  if (target.matches("textarea")) fileOf(form).value = "";
  if (target === fileOf(form)) form.querySelector("#import-preview")?.replaceChildren();
  form.setAttribute("data-js-stale", "");
  form.querySelector("footer button")?.setAttribute("aria-disabled", "true");
  readerOf(form).setAttribute("data-js-waiting", "");
  clearTimeout(timer);
  timer = setTimeout(read, target.matches("textarea, [type=text]") ? TYPING_PAUSE_MS : 0, form);
});

/**
 * @param {string} name
 * @param {(form: Element, event: CustomEvent) => void} listener
 */
function onRequest(name, listener) {
  document.addEventListener(name, (event) => {
    const form = event instanceof CustomEvent && event.detail.ctx.sourceElement.closest("[data-previewed]");
    if (form) listener(form, event);
  });
}

onRequest("htmx:config:request", (form, { detail }) =>
  detail.ctx.request.body.delete(fileOf(form).value ? "text" : "file"),
);

onRequest("htmx:before:swap", (form, event) => {
  if (readerOf(form).matches("[data-js-waiting]")) event.preventDefault();
});

onRequest("htmx:after:swap", (form) => {
  form.removeAttribute("data-js-stale");
  // All lines have the same menu, so it is sent once.
  const menu = form.querySelector("template");
  for (const select of form.querySelectorAll("[data-moves]:not(:has(optgroup))")) {
    if (menu) select.append(menu.content.cloneNode(true));
  }
});

onRequest("htmx:finally:request", (form) => {
  if (readerOf(form).matches("[data-js-waiting]")) setTimeout(read, 0, form);
});
