// Keeps a copy of a player's home, sheet and pages, and shows it when the server does not answer.
// It handles nothing but navigation, and keeps no script. So it can never run an old one.

/** @typedef {{ seat: number, home: string, contents: string, version: string }} Copy */
/** @typedef {{ at: string, text?: string, source?: string, version?: string }} CopiedFile */
/** @typedef {{ home: string, at: number, version?: string }} Stamp */

const worker = /** @type {any} */ (globalThis);
const PREFIX = "copy ";
const STAMP = "/stamp";
const STYLES = "/copies/styles.css";
const NOT_COPIED = "/not-copied";
const REMOVE = "/copies/remove";
const PATIENCE_MS = 8000;
const FETCHING_MS = 60_000;
// From here up, it is a proxy or a tunnel that answers for a server that is gone.
const BAD_GATEWAY = 502;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

let queue = Promise.resolve();
let round = new AbortController();

/** @param {string} address @param {AbortSignal} signal */
async function get(address, signal) {
  const timeout = setTimeout(() => signal === round.signal && round.abort(), FETCHING_MS);
  try {
    const response = await fetch(address, { headers: { "HX-Request": "true" }, redirect: "error", signal });
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    return await response.text();
  } finally {
    clearTimeout(timeout);
  }
}

/** @param {Cache} cache @returns {Promise<Stamp | undefined>} */
const stampOf = async (cache) => (await cache.match(STAMP))?.json();

/** @param {Cache} cache @param {Stamp} stamp */
const putStamp = (cache, stamp) => cache.put(STAMP, new Response(JSON.stringify(stamp)));

/** @param {number[]} seats */
async function dropAllBut(seats) {
  const kept = seats.map((seat) => PREFIX + seat);
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !kept.includes(name)) await caches.delete(name);
  }
}

/**
 * A page that has changed goes before its successor is here, as words may have been taken back.
 * @param {Cache} cache
 * @param {CopiedFile[]} files
 */
async function dropOutdated(cache, files) {
  const listed = new Map(files.map((file) => [file.at, file]));
  for (const { url } of await cache.keys()) {
    const at = new URL(url).pathname;
    const file = listed.get(at);
    const isCurrent = file && (file.text || (await cache.match(at))?.headers.get("Version") === file.version);
    if (!isCurrent && at !== STAMP) await cache.delete(at);
  }
}

/** Gives what is still to do for it. @param {Copy} copy @param {AbortSignal} signal */
async function renew({ seat, home, contents, version }, signal) {
  const cache = await caches.open(PREFIX + seat);
  const stamp = { home, at: Date.now() };
  /** @type {CopiedFile[]} */
  let files = [];
  if ((await stampOf(cache))?.version !== version) {
    const answer = JSON.parse(await get(contents, signal));
    if (answer.seat !== seat) throw new Error("Somebody else has logged in.");
    files = answer.files;
    await dropOutdated(cache, files);
    for (const { at, text } of files) if (text) await cache.put(at, new Response(text));
    await putStamp(cache, stamp);
  }
  return async () => {
    for (const file of files) {
      if (!file.source || (await cache.match(file.at))) continue;
      const headers = { Version: `${file.version}` };
      await cache.put(file.at, new Response(await get(file.source, signal), { headers }));
    }
    await putStamp(cache, { ...stamp, version });
  };
}

/** @param {AbortSignal} signal */
async function keepCopies(signal) {
  /** @type {Copy[]} */
  const copies = JSON.parse(await get("/copies/", signal)).copies;
  await dropAllBut(copies.map(({ seat }) => seat));
  // Everything goes that must go, in every campaign, before the first page is fetched.
  const renewed = await Promise.allSettled(copies.map((copy) => renew(copy, signal)));
  for (const each of renewed) if (each.status === "fulfilled") await each.value();
}

/** A round that is under way gives way, as it goes by older news. @param {(signal: AbortSignal) => Promise<void>} work */
function begin(work) {
  round.abort();
  round = new AbortController();
  const { signal } = round;
  // Without the server, the copy stays as it is.
  queue = queue.then(() => work(signal)).catch(() => {});
  return queue;
}

/** @param {string} html @param {number} copiedAt */
function withLocalTimes(html, copiedAt) {
  const language = html.match(/<html lang="([\w-]+)"/)?.[1];
  const locale = navigator.languages.find((each) => each.match(`^${language}-[A-Z]{2}$`)) ?? language;
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "short" });
  const show = (/** @type {Date | number} */ at) =>
    format.format(at).replace(/(\d\.?(?= [A-Z][a-zä])|[a-z](?= \d+(?:,| at|$))) /, "$1\u00a0");
  const age = Date.now() - copiedAt;
  const [unit, length] = UNITS.find(([, each]) => age >= each) ?? UNITS[2];
  const ago = new Intl.RelativeTimeFormat(language).format(-Math.max(1, Math.round(age / length)), unit);
  return html
    .replace(/(<time [^>]*datetime="([^"]+)">)[^<]*/g, (_all, tag, at) => tag + show(new Date(at)))
    .replace("<time></time>", `<time>${show(copiedAt)} (${ago})</time>`);
}

/** The copy that has this address. Of several, the newest. @param {string} path */
async function copyWith(path) {
  const found = [];
  for (const name of (await caches.keys()).filter((each) => each.startsWith(PREFIX))) {
    const cache = await caches.open(name);
    const stamp = await stampOf(cache);
    const file = stamp && (await cache.match(path === "/" ? stamp.home : path));
    if (file) found.push({ cache, stamp, file });
  }
  return found.sort((one, other) => other.stamp.at - one.stamp.at)[0];
}

/** @param {string} path */
async function copyOf(path) {
  const copy = await copyWith(path);
  if (!copy) return undefined;
  const styles = (await (await copy.cache.match(STYLES))?.text()) ?? "";
  const html = withLocalTimes(await copy.file.text(), copy.stamp.at);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(
    html.replace("<style></style>", () => `<style>${styles}</style>`),
    { headers },
  );
}

/** @param {Request} request @param {Promise<Response>} live */
async function answer(request, live) {
  const { pathname, searchParams } = new URL(request.url);
  const late = new Promise((give) => searchParams.has("patiently") || setTimeout(give, PATIENCE_MS));
  const first = await Promise.race([live.catch(() => null), late]);
  if (first instanceof Response && first.status < BAD_GATEWAY) return first;
  const copy = await copyOf(pathname).catch(() => undefined);
  return copy ?? live.catch(async (error) => (await copyOf(NOT_COPIED)) ?? Promise.reject(error));
}

// Without the server, nobody can log out.
async function removeCopies() {
  const farewell = await copyOf(REMOVE);
  await begin(() => dropAllBut([]));
  return farewell ?? Response.redirect("/");
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(begin(keepCopies)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, method, url } = event.request;
  const { pathname } = new URL(url);
  if (mode !== "navigate" || pathname.startsWith("/api/")) return;
  if (pathname === REMOVE) return event.respondWith(removeCopies());
  // Also if the server never hears of it.
  if (method === "POST" && pathname === "/logout/") event.waitUntil(begin(() => dropAllBut([])));
  if (method !== "GET") return;
  const live = fetch(event.request);
  event.respondWith(answer(event.request, live));
  event.waitUntil(live.then(() => begin(keepCopies)).catch(() => {}));
});
