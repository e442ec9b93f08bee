// An action whose answer was lost may have happened all the same. The server knows, by its key.

const RETRY_MS = 3000;
const TIMEOUT_MS = 15_000;
// What has not arrived after this long never will.
const GIVE_UP_MS = 60_000;

// For each form or button: its request, and what to do if that turns out to have arrived.
const inDoubt = new Map();
let timer;

async function fetchReceipt({ method, address, key }) {
  const query = new URLSearchParams({ method, address, key });
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  try {
    const response = await fetch(`/receipt/?${query}`, options);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

async function ask(doubt, source) {
  const receipt = await fetchReceipt(doubt.request);
  if (inDoubt.get(source) !== doubt) return;
  if (!receipt) {
    clearTimeout(timer);
    timer = setTimeout(askAll, RETRY_MS);
  } else if (receipt.entry) {
    inDoubt.delete(source);
    doubt.onArrival(receipt);
  } else if (Date.now() > doubt.until) {
    inDoubt.delete(source);
  }
}

const askAll = () => inDoubt.forEach(ask);

export function awaitReceipt(source, request, onArrival) {
  inDoubt.set(source, { request, onArrival, until: Date.now() + GIVE_UP_MS });
  ask(inDoubt.get(source), source);
}

export const stopAwaitingReceipt = (source) => inDoubt.delete(source);

document.addEventListener("zwielicht:updated", askAll);
