// Forms and buttons post to the API. What they change comes back through the socket.

import { saveWithin } from "./autosave.js";
import { reloadDialog } from "./dialogs.js";
import { watchAttention } from "../lib/focus.js";
import { keepFormDraft, restoreFormDrafts } from "./form-drafts.js";
import { enterLine, holdLines, sendNextLine, takeLine, typedAfter } from "./lines.js";
import { csrfToken, fromTemplate, newRequestKey, page, words } from "../lib/page.js";
import { clearProblems, noteFor, showProblems, toast } from "./problems.js";
import { awaitReceipt, stopAwaitingReceipt } from "./receipts.js";
import { offerUndo } from "./undo-notice.js";
import { showDespiteFilters } from "../live/updates.js";

// A second tap this soon after a success belongs to the first.
const DOUBLE_TAP_MS = 600;
// Whoever presses this soon after a push had decided before it came.
const NOTICING_MS = 2000;

let noticedSeq = page.seq;

// For each form or button: its last request until that has succeeded, and then its timer.
const attempts = new WeakMap();

function attemptOf(source) {
  if (!attempts.has(source)) attempts.set(source, {});
  return attempts.get(source);
}

function release(source) {
  clearTimeout(attemptOf(source).hold);
  source.removeAttribute("data-js-held");
}

const isAction = (ctx) => ctx.request.action.startsWith("/api/");
const textFieldsOf = (source) => [...source.querySelectorAll("[type=text], #chat textarea")];
const nameOf = (field) => field.id || field.name;

function describe(action, body) {
  const values = [...body].map(([name, value]) => [name, value instanceof File ? [value.name, value.size, value.lastModified] : value]);
  return JSON.stringify([action, values]);
}

// A control can stand for another field than the one that groups it, or be left out if untouched.
function adjustBody(form, body) {
  for (const control of form?.querySelectorAll("[data-sends]") ?? []) {
    const chosen = control.type === "radio" ? control.checked : control.value.trim();
    if (chosen) body.set(control.dataset.sends, control.value);
  }
  for (const control of form?.querySelectorAll("[data-if-changed]") ?? []) {
    if (control.value === control.defaultValue) body.delete(control.name);
  }
}

function begin(source, { method, action, body }) {
  const attempt = attemptOf(source);
  const line = takeLine(source, body);
  const content = describe(action, body);
  // The same key again after a failure, so that a request whose answer was lost counts once.
  const key = attempt.request?.content === content ? attempt.request.key : newRequestKey();
  const typed = Object.fromEntries(textFieldsOf(source).map((field) => [nameOf(field), field.value]));
  if (line) typed[nameOf(line.box)] = line.text;
  attempt.request = { method, address: action, content, key, typed };
  stopAwaitingReceipt(source);
  keepFormDraft(source, attempt.request);
  return attempt.request;
}

// Once the action is known to have happened, the failure is withdrawn and the next press is a new one.
function settleLater(source) {
  // A receipt lacks what these need of the answer. Trying again fetches it.
  if (source.matches("[data-then], :has([data-shows-token])")) return;
  awaitReceipt(source, attemptOf(source).request, (receipt) => {
    clearFailure(source);
    succeed(source, receipt);
    sendNextLine(source);
  });
}

function clearFailure(source) {
  clearProblems(source.closest("form, [data-problems], dialog") ?? source);
  clearProblems(document.getElementById("toast"));
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { sourceElement: source, request } = ctx;
  const included = source.getAttribute("hx-include");
  adjustBody(included ? htmx.find(source, included) : request.form, request.body);
  if (request.method === "GET") {
    if (page.viewAs) request.body.set("as", page.viewAs);
    if (source.matches("button")) clearProblems(source.closest("[data-problems]") ?? source);
    return;
  }
  request.headers["X-CSRFToken"] = csrfToken();
  if (page.viewAs) {
    event.preventDefault();
    toast(noteFor(words.onlyLooking));
  } else if (source.matches("[data-js-busy], [data-js-held]")) {
    event.preventDefault();
    if (source.matches("[data-js-busy]")) enterLine(source);
    if (source.matches("[data-steps]")) attemptOf(source).steps = (attemptOf(source).steps ?? 0) + 1;
  } else {
    enterLine(source);
    request.headers["Idempotency-Key"] = begin(source, request).key;
    if (source.matches("[data-since]")) request.body.set("since", noticedSeq);
    // Leaving an "add" box sends it, so its writer is elsewhere already.
    const hasLeft = source.matches("[data-adds]:not(:focus-within)");
    ctx.hasMovedOn = hasLeft ? () => true : watchAttention();
    ctx.seenSeq = Number(page.seq);
    // The action's own push may redraw the control before its answer comes.
    attemptOf(source).asPressed = { ...source.dataset };
    source.setAttribute("data-js-busy", "");
    clearFailure(source);
    const beside = source.closest("dialog, [data-saves-first]");
    if (beside) ctx.fetch = afterSaving(beside);
  }
});

// An action in a dialog builds on the fields beside it, such as a gang on the NPC's name.
function afterSaving(dialog) {
  return async (address, options) => {
    const refused = await saveWithin(dialog);
    if (!refused) return fetch(address, options);
    refused.focus();
    throw new DOMException("A field is not saved.", "AbortError");
  };
}

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  release(target.form);
  if (target.form.querySelector(`[aria-invalid][name="${target.name}"]`)) clearProblems(target.form);
});

// By an extension, because the source of a request may have left the page before the answer.
htmx.registerExtension("answers", {
  htmx_after_request(_element, { ctx }) {
    const { status } = ctx.response;
    if (status < 400 && !isAction(ctx)) return true;
    const answer = (ctx.answer = parse(ctx.text));
    if (status < 400) succeed(ctx.sourceElement, answer);
    else showProblems(ctx.sourceElement, status, answer, ctx.hasMovedOn?.());
    if (status < 400 && answer?.seq <= ctx.seenSeq) toast(fromTemplate("repeated-template"));
    // JSON must never be swapped in as HTML.
    return false;
  },
  htmx_error(_element, { ctx }) {
    if (ctx && !("quiet" in ctx.sourceElement.dataset)) showProblems(ctx.sourceElement, 0, null, ctx.hasMovedOn?.());
  },
  htmx_finally_request(_element, { ctx }) {
    const { sourceElement: source, response } = ctx;
    source.removeAttribute("data-js-busy");
    takeNextStep(source);
    if (!attemptOf(source).request) return sendNextLine(source);
    holdLines(source, response?.status === 400);
    const wasRefused = response?.status >= 400 && response.status < 500;
    if (!wasRefused) settleLater(source);
  },
});

// Each press of a button with data-steps counts. Those made meanwhile follow, until one fails.
function takeNextStep(source) {
  const attempt = attemptOf(source);
  if (attempt.request || !attempt.steps) return void (attempt.steps = 0);
  setTimeout(() => {
    attempt.steps = source.matches("[aria-disabled]") ? 0 : attempt.steps - 1;
    source.click();
  });
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function succeed(source, answer) {
  const attempt = attemptOf(source);
  const { typed } = attempt.request;
  attempt.request = null;
  const typedSince = textFieldsOf(source)
    .map((field) => [field, typed[nameOf(field)] ?? ""])
    .filter(([field, sent]) => field.value !== sent)
    .map(([field, sent]) => [field, typedAfter(sent, field.value)]);
  source.toggleAttribute("data-js-held", !typedSince.length && !source.matches("[data-steps]"));
  const next = source.dataset.then;
  if (next) holdUntilBack(source);
  else attempt.hold = setTimeout(() => release(source), DOUBLE_TAP_MS);
  if (source.matches("form")) clear(source, typedSince);
  keepFormDraft(source, null);
  if (answer?.entry) showDespiteFilters(answer.entry);
  source.dispatchEvent(new CustomEvent("zwielicht:done", { bubbles: true, detail: answer }));
  if ("stays" in source.dataset) reloadDialog();
  offerUndo(attempt.asPressed ?? source.dataset, answer);
  if (next === "reload") location.reload();
  else if (next) location.assign(next.replace("/0/", `/${answer?.id ?? answer?.characters?.[0].id}/`));
}

// The next page may be slow to come. Back may bring this one out of the browser's cache.
function holdUntilBack(source) {
  page.leaving = "";
  const resume = () => {
    delete page.leaving;
    release(source);
  };
  addEventListener("pageshow", resume, { once: true });
}

// Keeps what is marked to stay, and what was typed while the request was under way.
function clear(form, typedSince) {
  const kept = [...form.querySelectorAll("[data-keeps]")].map((field) => [field, field.checked]);
  form.reset();
  for (const [field, checked] of kept) field.checked = checked;
  for (const [field, value] of typedSince) field.value = value;
}

function resumeDrafts() {
  for (const [form, request] of restoreFormDrafts()) {
    attemptOf(form).request = request;
    settleLater(form);
  }
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request && resumeDrafts());
document.addEventListener("zwielicht:updated", resumeDrafts);
// The page takes the update's number only after this event.
document.addEventListener("zwielicht:updated", () => setTimeout(() => setTimeout((seq) => (noticedSeq = seq), NOTICING_MS, page.seq)));
resumeDrafts();
