// Fields with data-save save themselves, one request at a time, and no push overwrites typing.
// Numbers and choices inside one data-together are valid only as a whole, and are sent as one.

import { dropDraft, keepDraft, readDraft } from "./drafts.js";
import { holdingFieldStill } from "../lib/focus.js";
import { fit } from "./growing.js";
import { csrfToken, fromTemplate, page, words } from "../lib/page.js";
import { markField, noteFor, problemsIn, toast, unmarkField } from "./problems.js";

const PAUSE_MS = 500;
// For a lowered number, which may be the 1 of a 12: a smaller maximum cuts off damage for good.
const LONG_PAUSE_MS = 5000;
export const RETRY_MS = 3000;
export const TIMEOUT_MS = 15_000;
const KEEPALIVE_CHARACTERS = 15_000;

const savers = new WeakMap();
const unsaved = new Set();
const kinds = new Map();

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

// From pairs of a dotted name and a value.
function nested(pairs) {
  const root = {};
  for (const [path, value] of pairs) {
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((outer, key) => (outer[key] ??= {}), root)[last] = value;
  }
  return root;
}

export class Saver {
  constructor(field) {
    this.field = field;
    this.isText = field.matches("textarea, [type=text]");
    this.group = this.isText ? null : field.closest("[data-together]");
    this.saved = valueOf(field);
    this.version = field.dataset.version;
    // What was sent without an answer. Finding it on the server is no conflict.
    this.unconfirmed = new Set();
    /** @type {Promise<any> | null} */
    this.sending = null;
    this.show("idle");
    const draft = !page.viewAs && readDraft(this.draftName);
    // Only texts can conflict, so any other draft yields to a change that was made since.
    if (draft && draft.value !== this.saved && (this.isText || draft.saved === this.saved)) {
      this.value = draft.value;
      this.version = draft.version;
      this.unconfirmed = new Set(draft.unconfirmed);
      field.closest("details")?.setAttribute("open", "");
      // Its partners take up their drafts first.
      queueMicrotask(() => this.save());
    } else if (draft) {
      dropDraft(this.draftName);
    }
  }

  get draftName() {
    return `${this.field.dataset.save} ${this.field.dataset.field}`;
  }

  get isDirty() {
    return valueOf(this.field) !== this.saved || this.unconfirmed.size > 0;
  }

  get partners() {
    const savers = [...(this.group?.querySelectorAll("[data-save]") ?? [])].map(saverOf);
    return savers.filter((saver) => saver !== this && saver.group);
  }

  // A number that is still being typed is not ready.
  get isReadyToJoin() {
    const isBeingTyped = document.activeElement === this.field && this.field.type === "number";
    return this.isDirty && !this.isMissing && !isBeingTyped;
  }

  get isMissing() {
    return this.field.required && this.field.value === "";
  }

  /** Null waits for more typing. @param {string} [_inputType] @returns {number | null} */
  pauseAfter(_inputType) {
    return this.isLowered ? LONG_PAUSE_MS : PAUSE_MS;
  }

  get isLowered() {
    return this.field.type === "number" && Number(this.field.value) < Number(this.saved);
  }

  set value(value) {
    this.field[this.field.type === "checkbox" ? "checked" : "value"] = value;
    fit(this.field);
  }

  show(state, note = null) {
    this.field.dataset.jsState = state;
    if (note || this.note()) holdingFieldStill(() => this.replaceNote(note));
    if (!note) unmarkField(this.field);
    // Waiting asks nothing of the person, who may be typing far above the note.
    if (state === "refused" && document.activeElement === this.field) note.scrollIntoView({ block: "nearest" });
    if (state === "idle" || state === "saved") unsaved.delete(this);
    else unsaved.add(this);
    if (state !== "idle") showStatus();
  }

  replaceNote(note) {
    this.note()?.remove();
    if (!note) return;
    if (!this.field.isConnected) return toast(note);
    note.dataset.for = this.field.id;
    markField(this.field, note);
    (this.group ?? this.field.closest(".field") ?? this.field.parentElement).append(note);
  }

  note() {
    if (this.group) return this.group.querySelector(":scope > [data-js-note]");
    return document.querySelector(`[data-js-note][data-for="${this.field.id}"]`);
  }

  remember() {
    const { saved, version } = this;
    const draft = { value: valueOf(this.field), saved, version, unconfirmed: [...this.unconfirmed] };
    if (this.isDirty && !this.isMissing) keepDraft(this.draftName, draft);
    else dropDraft(this.draftName);
  }

  typed(inputType = "") {
    if (page.viewAs) {
      this.value = this.saved;
      return toast(noteFor(words.onlyLooking));
    }
    this.remember();
    if (this.theirs) return;
    if (this.field.dataset.jsState !== "waiting") this.show("saving");
    clearTimeout(this.timer);
    // Emptying a field is usually a step on the way, and is judged on leaving it.
    const pause = this.isMissing ? null : this.pauseAfter(inputType);
    if (pause) this.timer = setTimeout(() => this.save(), pause);
  }

  async save() {
    clearTimeout(this.timer);
    if (this.sending || this.theirs) return;
    const partnersRequest = this.partners.find((partner) => partner.sending)?.sending;
    if (partnersRequest) return partnersRequest.then(() => this.save());
    const joining = this.partners.filter((partner) => partner.isReadyToJoin);
    if (!this.isDirty) {
      if (unsaved.has(this)) {
        this.show("saved");
        // Taking this change back may have made theirs valid.
        joining[0]?.save();
      }
      return this.catchUp();
    }
    const joined = joining.map((partner) => [partner, valueOf(partner.field)]);
    const value = valueOf(this.field);
    const wasUnsure = this.unconfirmed.has(value);
    this.unconfirmed.add(value);
    this.remember();
    this.sending = this.send([[this, value], ...joined]);
    const { status, answer } = await this.sending;
    this.sending = null;
    if (status === 200) for (const [saver, sent] of [[this, value], ...joined]) saver.confirm(sent, answer);
    else if (status === 409 && answer?.version) this.collide(value, answer);
    else {
      if (status && status < 500 && !wasUnsure) this.unconfirmed.delete(value);
      if (!this.triesAgainAfter(status, answer) && valueOf(this.field) !== value) this.typed();
    }
  }

  // Shows why a save has failed, and says whether that may pass.
  triesAgainAfter(status, answer) {
    const mayPass = status === 0 || status >= 500 || [401, 403, 429].includes(status);
    const message = status ? problemsIn(status, answer)[0][1] : words.willSave;
    if (!mayPass || this.note()?.firstChild.textContent !== message) {
      this.show(mayPass ? "waiting" : "refused", noteFor(message, status));
    }
    if (mayPass) this.timer = setTimeout(() => this.save(), RETRY_MS);
    return mayPass;
  }

  async finish() {
    while (this.field.dataset.jsState === "saving") await (this.sending ?? this.save());
  }

  send(values) {
    const name = this.field.dataset.field;
    const versions = this.isText ? { [name]: this.version } : {};
    return this.patch({ ...nested(values.map(([{ field }, value]) => [field.dataset.field, value])), versions });
  }

  async patch(values, key) {
    const body = JSON.stringify(values);
    try {
      const response = await fetch(this.field.dataset.save, {
        method: "PATCH",
        headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...(key && { "Idempotency-Key": key }) },
        body,
        keepalive: body.length < KEEPALIVE_CHARACTERS,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return { status: response.status, answer: await response.json().catch(() => null) };
    } catch {
      return { status: 0 };
    }
  }

  confirm(value, event) {
    this.saved = value;
    this.version = event.data.versions?.[this.field.dataset.field];
    this.savedAt = event.seq;
    this.unconfirmed.clear();
    this.remember();
    if (this.isDirty) return this.typed();
    this.show("saved");
    this.catchUp();
  }

  collide(value, { current, version, detail }) {
    this.unconfirmed.delete(value);
    if ([...this.unconfirmed].some((sent) => sent.trim() === current.trim())) {
      this.version = version;
      return this.save();
    }
    // Its dialog has closed. The draft brings the choice up when that opens again.
    if (!this.field.isConnected) return this.show("refused", noteFor(detail));
    this.theirs = { value: current, version };
    const note = fromTemplate("conflict-template");
    note.querySelector("blockquote").textContent = current;
    this.show("refused", note);
  }

  resolve(choice) {
    const { value, version } = this.theirs;
    const separator = this.field.matches("textarea") ? "\n\n" : " ";
    this.value = { mine: this.field.value, theirs: value, both: value + separator + this.field.value }[choice];
    Object.assign(this, { theirs: null, pushed: null, saved: value, version });
    this.unconfirmed.clear();
    this.field.focus();
    this.remember();
    this.save();
  }

  // A push waits while the field is being typed in or holds anything unsaved.
  receive(newField, seq) {
    this.pushed = { value: valueOf(newField), version: newField.dataset.version, seq };
    this.catchUp();
  }

  catchUp() {
    const isTyping = document.activeElement === this.field && this.field.matches("textarea, [type=text], [type=number], [type=datetime-local]");
    if (!this.pushed || this.isDirty || isTyping) return;
    if (this.pushed.seq >= (this.savedAt ?? 0)) {
      this.value = this.saved = this.pushed.value;
      this.version = this.pushed.version;
    }
    this.pushed = null;
  }
}

function showStatus() {
  const states = [...unsaved].map((saver) => saver.field.dataset.jsState);
  const state = states.find((each) => each !== "saving") ? "unsaved" : states.length ? "saving" : "saved";
  const status = document.getElementById("save-status");
  status.dataset.state = state;
  status.textContent = words[state];
}

// Fields that match save themselves through a subclass.
export const addSaverKind = (selector, kind) => kinds.set(selector, kind);

export function saverOf(field) {
  if (!field.dataset?.save) return null;
  if (!savers.has(field)) savers.set(field, new ([...kinds].find(([selector]) => field.matches(selector))?.[1] ?? Saver)(field));
  return savers.get(field);
}

export function adoptFields() {
  document.querySelectorAll("[data-save]:not([data-js-state])").forEach(saverOf);
  for (const saver of unsaved) {
    if (saver.field.isConnected || saver.field.dataset.jsState !== "refused") continue;
    unsaved.delete(saver);
    if (!unsaved.size) document.getElementById("save-status").replaceChildren();
  }
}

// Saves what is typed in this place now. Gives the first field that could not be saved.
export async function saveWithin(place) {
  const here = () => [...unsaved].filter((saver) => place.contains(saver.field));
  await Promise.all(here().map((saver) => saver.finish()));
  return here()[0]?.field;
}

const saveAll = () => unsaved.forEach((saver) => saver.save());

document.addEventListener("input", ({ target, inputType }) => saverOf(target)?.typed(inputType));
document.addEventListener("change", ({ target }) => saverOf(target)?.save());
document.addEventListener("focusout", ({ target }) => setTimeout(() => saverOf(target)?.save()));
document.addEventListener("click", ({ target }) => {
  const choice = target.dataset.choice;
  if (choice) saverOf(document.getElementById(target.closest("[data-for]").dataset.for)).resolve(choice);
});
document.addEventListener("htmx:after:swap", adoptFields);
document.addEventListener("visibilitychange", saveAll);
addEventListener("pagehide", saveAll);
addEventListener("online", saveAll);
