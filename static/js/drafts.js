// Unsaved text, kept on the device until the server has it. Storage may be full or forbidden.

import { page } from "./page.js";

const keyOf = (field) => `draft ${page.user} ${field.dataset.save} ${field.dataset.field}`;

function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const readDraft = (field) => attempt((store) => JSON.parse(store.getItem(keyOf(field))));
export const keepDraft = (field, draft) => attempt((store) => store.setItem(keyOf(field), JSON.stringify(draft)));
export const dropDraft = (field) => attempt((store) => store.removeItem(keyOf(field)));
