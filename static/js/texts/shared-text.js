// A long text that saves itself, and takes in what others write. `saved` is the text that its
// edit starts from. A save without an answer is sent again as it was, so that it counts once.

import { RETRY_MS, Saver, TIMEOUT_MS } from "../forms/autosave.js";
import { dropDraft, keepDraft, readDraft } from "../forms/drafts.js";
import { noteFor } from "../forms/problems.js";
import { caretLine, scrollerOf } from "../lib/focus.js";
import { load } from "../lib/loading.js";
import { newRequestKey, page, words } from "../lib/page.js";
import { applied, changes, placeAfter, rebased } from "./changes.js";
import { linkAtCaret, unfinishedLink } from "./unfinished-links.js";

// Somebody who never pauses is saved this often.
const LONGEST_WAIT_MS = 800;
// Words that a player moves can hide a link, which survives only within one save.
const MOVING_MS = 5000;

/** @param {string} address A route that a GM who views as a player reads as that player. */
export function readAsViewer(address) {
  return fetch(address + (page.viewAs ? `?as=${page.viewAs}` : ""), {
    headers: { "HX-Request": "true" },
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

export class SharedText extends Saver {
  /** @type {{ text: string, key: string } | null} */
  pending = null;
  /** The events that have changed it since it was last read. 0 stands for any. @type {Set<number>} */
  news = new Set();
  /** @type {Set<number>} */
  ownSaves = new Set();
  /** It names what is unsaved, also in a tab that takes that up. */
  draft = newRequestKey();
  isComposing = false;
  typingSince = 0;
  /** Where the caret had an empty line, on which somebody else now writes. */
  takenLine = -1;

  /** @param {HTMLTextAreaElement} field */
  constructor(field) {
    super(field);
    const draft = !page.viewAs && readDraft(this.draftName);
    if (draft) {
      [this.saved, this.pending, this.draft] = [draft.saved, draft.pending, draft.draft ?? this.draft];
      this.news.add(0);
      this.show("saving");
    }
    field.addEventListener("focus", () => this.hear(0));
    field.addEventListener("beforeinput", ({ inputType }) => inputType === "insertText" && this.makeALine());
    // Whoever moves the caret has chosen its place.
    for (const name of ["pointerdown", "keyup", "input"]) {
      field.addEventListener(name, (event) => {
        if (!(event instanceof KeyboardEvent) || /^(Arrow|Home|End|Page)/.test(event.key)) this.takenLine = -1;
      });
    }
    field.addEventListener("compositionstart", () => {
      this.makeALine();
      this.isComposing = true;
    });
    field.addEventListener("compositionend", () => {
      this.isComposing = false;
      this.catchUp();
    });
  }

  get isDirty() {
    return this.field.value !== this.saved || Boolean(this.pending);
  }

  get isShown() {
    return this.field.isConnected && !this.field.closest("details:not([open])");
  }

  remember() {
    const { saved, pending, draft } = this;
    if (this.isDirty) return keepDraft(this.draftName, { value: this.field.value, saved, pending, draft });
    dropDraft(this.draftName);
    this.draft = newRequestKey();
  }

  /** @param {string} [inputType] */
  pauseAfter(inputType) {
    const link = linkAtCaret(this.field);
    if (link && (!link.closed || link.words?.trim() === "")) return null;
    const isMoving = page.role !== "gm" && (inputType === "deleteByCut" || inputType === "deleteByDrag");
    if (isMoving || (link && !link.words)) return MOVING_MS;
    this.typingSince ||= performance.now();
    return Math.max(1, Math.min(Number(super.pauseAfter()), this.typingSince + LONGEST_WAIT_MS - performance.now()));
  }

  async save() {
    clearTimeout(this.timer);
    if (this.sending) return;
    if (!this.isDirty) return this.settle();
    this.typingSince = 0;
    const unfinished = !this.pending && unfinishedLink(this.field, this.saved);
    if (unfinished) return this.show("refused", noteFor(`${words.unfinishedLink} ${unfinished}`));
    this.pending ??= { text: this.field.value, key: newRequestKey() };
    const { text, key } = this.pending;
    this.remember();
    this.sending = this.sendText(text, key);
    const { status, answer } = await this.sending;
    this.sending = null;
    if (status === 200) {
      [this.saved, this.pending] = [text, null];
      this.ownSaves.add(answer.seq);
      return this.settle();
    }
    if (!this.triesAgainAfter(status, answer)) {
      this.pending = null;
      this.remember();
      if (this.field.value !== text) this.typed();
    }
  }

  /** @param {string} text @param {string} key */
  async sendText(text, key) {
    const name = this.field.dataset.field;
    const sent = await this.patch({ [name]: text, base: { [name]: this.saved }, draft: this.draft }, key);
    // A proxy's page is no answer.
    return sent.status === 200 && !sent.answer ? { status: 0, answer: null } : sent;
  }

  // After a request: goes on with what has been typed or heard meanwhile.
  settle() {
    this.remember();
    if (this.isDirty) {
      this.show("saving");
      this.typed();
    } else if (this.field.dataset.jsState !== "idle") this.show("saved");
    return this.catchUp();
  }

  /** Goes on where the text has moved to, with what is unsaved. @param {Element} field */
  moveTo(field) {
    dropDraft(this.draftName);
    for (const name of ["id", "data-save", "data-typed", "data-text"]) {
      this.field.setAttribute(name, field.getAttribute(name) ?? "");
    }
    this.remember();
  }

  /** A closed editor takes its text from a push. @param {HTMLTextAreaElement} pushed */
  receive(pushed) {
    if (!this.isShown && !this.isDirty && !this.sending) this.value = this.saved = pushed.value;
  }

  /** @param {number} seq */
  hear(seq) {
    this.news.add(seq);
    return this.catchUp();
  }

  async catchUp({ evenIfClosed = false } = {}) {
    if (this.sending || this.pending || this.isComposing || !(this.isShown || evenIfClosed)) return;
    const hasNews = [...this.news].some((seq) => !this.ownSaves.has(seq));
    this.news.clear();
    if (!hasNews) return;
    // No save may pass it, or its answer would lack words that count as saved.
    this.sending = this.readTheirs();
    const theirs = await this.sending;
    this.sending = null;
    const isDone = theirs === undefined || (theirs !== null && this.takeIn(theirs));
    const wasRefused = this.field.dataset.jsState === "refused";
    if (this.isDirty && !wasRefused) this.typed();
    else if (this.field.dataset.jsState === "saving") this.show("saved");
    if (isDone) return void this.catchUp();
    // The next save, or the end of the word, tries again.
    this.news.add(0);
    if (theirs === null) setTimeout(() => this.catchUp(), RETRY_MS);
  }

  /** Null without an answer, and undefined if it may no longer be read. @returns {Promise<string | null | undefined>} */
  async readTheirs() {
    try {
      const response = await readAsViewer(this.field.dataset.typed);
      if (!response.ok) return response.status < 500 ? undefined : null;
      const { text } = await response.json();
      // Only somebody who writes together with others needs it.
      if (text !== this.saved) await load(String(document.getElementById("text-words")?.dataset.jsdiff));
      return text;
    } catch {
      return null;
    }
  }

  /** Says whether it could. Any change to the field would end an input method's word. @param {string} theirs */
  takeIn(theirs) {
    if (theirs === this.saved) return true;
    const { value, selectionStart: start, selectionEnd: end, selectionDirection } = this.field;
    const found = !this.isComposing && rebased(changes(this.saved, theirs), changes(this.saved, value));
    if (!found) return false;
    const isFocused = document.activeElement === this.field;
    const [top, scrolled] = [isFocused ? caretLine(this.field).top : 0, this.field.scrollTop];
    const hadALine = start === end && (start === this.takenLine || isOnAnEmptyLine(value, start));
    this.value = value === this.saved ? theirs : applied(value, found);
    this.saved = theirs;
    this.field.scrollTop = scrolled;
    if (isFocused) {
      const caret = placeAfter(start, found, start < end);
      this.field.setSelectionRange(caret, placeAfter(end, found, false), selectionDirection);
      this.takenLine = hadALine && !isOnAnEmptyLine(this.field.value, caret) ? caret : -1;
      // The line being typed stays where it is, by the field's own scrolling or else the page's.
      for (const box of [this.field, scrollerOf(this.field)]) box.scrollTop += caretLine(this.field).top - top;
    }
    this.remember();
    return true;
  }

  // So that two people who begin on one empty line do not write into each other's words.
  makeALine() {
    const { selectionStart: start, selectionEnd: end } = this.field;
    if (start === this.takenLine && start === end) {
      this.field.setRangeText("\n", start, start, "start");
    }
    this.takenLine = -1;
  }
}

/** @param {string} text @param {number} place */
const isOnAnEmptyLine = (text, place) => (text[place - 1] ?? "\n") === "\n" && (text[place] ?? "\n") === "\n";
