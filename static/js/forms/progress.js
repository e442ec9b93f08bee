// A form or a download link with `data-progress` shows how far the server is with it.
// What may take long asks for its answer again and again, because a proxy would not wait for it.

import { fromTemplate, newRequestKey } from "../lib/page.js";
import { clearProblems, showProblems } from "./problems.js";

const ASK_EVERY_MS = 600;
const PREFER = { Prefer: "respond-async, wait=2" };
// The line may drop for a while, and of several machines only one has the answer.
const MOST_MISSES = 50;

/**
 * Follows a 202 to the answer that it stands for.
 * @param {Response} first
 * @returns {Promise<Response>}
 */
async function finalAnswer(first) {
  if (first.status !== 202) return first;
  for (let misses = 0; ; ) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const answer = await fetch(first.headers.get("Location")).catch(() => null);
    if (answer?.status === 202) misses = 0;
    else if (answer && !isMiss(answer)) return answer;
    else if (++misses === MOST_MISSES) return answer ?? Promise.reject(new TypeError("No answer."));
  }
}

/**
 * Whether it is this server's "not here", or a proxy's own page.
 * @param {Response} answer
 */
function isMiss({ status, headers }) {
  if (status === 404) return headers.has("Retry-After");
  return status > 500 && headers.get("Content-Type") !== "application/json";
}

// Work that ends before the first question shows nothing.
function follow(source, key, place) {
  const note = fromTemplate("progress-template");
  const [step, bar] = note.children;
  const isBusy = () => source.hasAttribute("data-js-busy");
  const ask = async () => {
    if (!isBusy()) return note.remove();
    if (!note.isConnected) place.appendChild(note).scrollIntoView({ block: "nearest" });
    const report = await fetch(`/api/v1/progress/${key}/`).then((answer) => answer.json()).catch(() => ({}));
    if (report.step) {
      if (step.textContent !== report.step) step.textContent = report.step;
      Object.assign(bar, { max: report.total, value: report.done });
    }
    setTimeout(ask, ASK_EVERY_MS);
  };
  setTimeout(ask, ASK_EVERY_MS);
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const key = ctx.request.headers["Idempotency-Key"];
  if (key && ctx.sourceElement.matches("[data-progress]")) follow(ctx.sourceElement, key, ctx.sourceElement);
  // Whatever may take long has a time limit of its own. That then only bounds the upload.
  if (key && ctx.request.timeout) {
    const send = ctx.fetch;
    Object.assign(ctx.request.headers, PREFER);
    ctx.fetch = async (address, options) => finalAnswer(await send(address, options));
  }
});

async function save(answer) {
  const [, encoded, plain] = answer.headers.get("Content-Disposition").match(/filename\*=utf-8''(.+)|filename="(.+)"/);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-progress]");
  if (!link) return;
  event.preventDefault();
  if (link.hasAttribute("data-js-busy")) return;
  link.setAttribute("data-js-busy", "");
  clearProblems(link.closest("[data-problems], dialog") ?? document.getElementById("toast"));
  const key = newRequestKey();
  follow(link, key, link.closest("section, dialog") ?? link.parentElement);
  try {
    const answer = await finalAnswer(await fetch(link.href, { headers: { "Idempotency-Key": key, ...PREFER } }));
    if (answer.ok) await save(answer);
    else showProblems(link, answer.status, await answer.json().catch(() => null));
  } catch {
    showProblems(link, 0, null);
  } finally {
    link.removeAttribute("data-js-busy");
  }
});
