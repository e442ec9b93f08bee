// A field for a date and a time. Its writer types in their own time zone, and the server gets the moment.

import { addSaverKind, Saver, saverOf } from "./autosave.js";
import { noteFor } from "./problems.js";

const MINUTE_MS = 60_000;

/** @param {HTMLInputElement} field */
function inOwnZone(field) {
  const moment = field.dataset.at ? new Date(field.dataset.at) : null;
  const shifted = moment && new Date(moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS);
  field.value = shifted?.toISOString().slice(0, "2000-01-01T00:00".length) ?? "";
  return field;
}

class DateSaver extends Saver {
  /** @param {HTMLInputElement} field */
  constructor(field) {
    super(inOwnZone(field));
  }

  /** On the way to 2027 the year is 2 and 20, so a date is judged on leaving it. @returns {Promise<any>} */
  async save() {
    const { field } = this;
    if (field.validity.valid) return super.save();
    if (!field.isConnected) return;
    if (document.activeElement !== field) return this.show("refused", noteFor(field.dataset.lacking));
    if (field.dataset.jsState !== "refused") this.show("idle");
  }

  send() {
    const { value, dataset } = this.field;
    return this.patch({ [dataset.field]: value ? new Date(value).toISOString() : null }, undefined);
  }

  /** @param {HTMLInputElement} newField @param {number} seq */
  receive(newField, seq) {
    super.receive(inOwnZone(newField), seq);
  }
}

addSaverKind("[type=datetime-local]", DateSaver);
// Half a date fires no input event, and must be refused before the press that has left it acts.
document.addEventListener("focusout", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "datetime-local") saverOf(target)?.save();
});
