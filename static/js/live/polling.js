// Follows the log over HTTP. The server holds each request until it has news, or for a few seconds.

import { address, explainRefusal, receive, showLost } from "./connection.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 1500;
const RETRY_REFUSED_MS = 4000;
const [FORBIDDEN, GONE] = [403, 410];

let running = null;
let isAnswering = false;

export const isPollAnswering = () => isAnswering;

export function startPolling() {
  if (!running) follow((running = new AbortController()).signal);
}

export function stopPolling() {
  running?.abort();
  running = null;
  isAnswering = false;
}

// The request under way may have died while the device slept.
export function restartPolling() {
  running?.abort();
  if (running) follow((running = new AbortController()).signal);
}

async function ask(stopped) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, TIMEOUT_MS);
  stopped.addEventListener("abort", abort);
  try {
    const response = await fetch(address("live") + (isAnswering ? "&resumes=1" : ""), { signal: request.signal });
    return { status: response.status, messages: response.ok ? await response.json() : null };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    stopped.removeEventListener("abort", abort);
  }
}

async function follow(stopped) {
  while (!stopped.aborted) {
    const { status, messages } = await ask(stopped);
    if (stopped.aborted) return;
    isAnswering = Boolean(messages);
    if (messages) {
      for (const message of messages) await receive(message, () => !stopped.aborted);
      continue;
    }
    showLost();
    const isRefused = status === FORBIDDEN || status === GONE;
    if (isRefused && !(await explainRefusal({ dismissed: status === GONE }))) return;
    await new Promise((resume) => setTimeout(resume, isRefused ? RETRY_REFUSED_MS : RETRY_MS));
  }
}
