// Unsaved text, kept on the device until the server has it.

import { page } from "../lib/page.js";
import { inStorage } from "../lib/storage.js";

const keyOf = (name) => `draft ${page.user} ${name}`;

export const readDraft = (name) => inStorage(() => JSON.parse(localStorage.getItem(keyOf(name))));
export const keepDraft = (name, draft) => inStorage(() => localStorage.setItem(keyOf(name), JSON.stringify(draft)));
export const dropDraft = (name) => inStorage(() => localStorage.removeItem(keyOf(name)));
