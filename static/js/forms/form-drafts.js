// Words typed into a form that has to be sent, kept on the device until the server has them.

import { dropDraft, keepDraft, readDraft } from "./drafts.js";
import { fit } from "./growing.js";
import { page } from "../lib/page.js";

const FORMS = "#chat, [data-adds], :is(.prompt, dialog) form:not([data-then])";
// Dice and amounts belong to their moment, and must not come back unnoticed.
const WORDS = ":is([type=text], textarea)[name]:not([inputmode], [name=amount], [name=extra_dice])";

// For each form that was looked at: its last request, as long as that has no answer.
const unanswered = new WeakMap();

const hasDraft = (form) => form?.matches(FORMS) && !page.viewAs;
const fieldsOf = (form) => [...form.querySelectorAll(WORDS)].filter((field) => !field.defaultValue || "mends" in field.dataset);

const nameOf = (form) => `form ${form.getAttribute("hx-post") ?? form.getAttribute("hx-patch")} ${form.getAttribute("id")}`;

// With the request, a reload can find out that the words have arrived, and not offer them again.
export function keepFormDraft(form, request) {
  if (!hasDraft(form)) return;
  unanswered.set(form, request);
  const values = fieldsOf(form).filter((field) => field.value.trim() && field.value !== field.defaultValue).map((field) => [field.name, field.value]);
  if (values.length) keepDraft(nameOf(form), { values: Object.fromEntries(values), request });
  else dropDraft(nameOf(form));
}

export function dropFormDrafts(place) {
  for (const form of place.querySelectorAll("form")) if (hasDraft(form)) dropDraft(nameOf(form));
}

// Fills the forms that are new on the page. Gives each whose request had no answer, with that.
export function restoreFormDrafts() {
  const fresh = [...document.querySelectorAll(FORMS)].filter((form) => hasDraft(form) && !unanswered.has(form));
  for (const form of fresh) {
    const draft = readDraft(nameOf(form));
    unanswered.set(form, draft?.request);
    for (const field of fieldsOf(form).filter(({ name, value, defaultValue }) => draft?.values[name] && value === defaultValue)) {
      field.value = draft.values[field.name];
      field.closest("details")?.setAttribute("open", "");
      fit(field);
    }
  }
  return fresh.map((form) => [form, unanswered.get(form)]).filter(([, request]) => request);
}

document.addEventListener("input", ({ target }) => target.matches(WORDS) && keepFormDraft(target.form, unanswered.get(target.form)));
// Closing a dialog is a decision against what it holds.
document.addEventListener("close", ({ target }) => dropFormDrafts(target), true);
