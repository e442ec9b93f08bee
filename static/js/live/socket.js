// Keeps the page's socket open, and resumes after the last event that the page has.
// While there is none, the page follows the log over HTTP.

import { DISMISSED, address, explainRefusal, receive, showLost } from "./connection.js";
import { page } from "../lib/page.js";
import { isPollAnswering, restartPolling, startPolling, stopPolling } from "./polling.js";

// The server sends something at least every ten seconds.
const SILENCE_MS = 25_000;
const OPENING_MS = 8000;
// A blocked socket may hang instead of failing.
const PATIENCE_MS = 1200;
const LONGEST_WAIT_MS = 4000;
const LONGEST_WAIT_WHILE_POLLING_MS = 20_000;

let socket;
let attempts = 0;
let abandoned = 0;
let timer;
let patience;

const isConnecting = () => socket?.readyState === WebSocket.CONNECTING;

// Closing a socket that is still connecting can break all sockets in Safari until it restarts.
function closeOnceOpen(unwanted) {
  abandoned++;
  unwanted.onopen = () => unwanted.close();
  unwanted.onclose = () => abandoned--;
}

function drop() {
  clearTimeout(patience);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  if (isConnecting()) closeOnceOpen(socket);
  else socket.close();
  socket = null;
  if (!isPollAnswering()) showLost();
}

function connectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function tellWhereabouts() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.hidden ? "away" : "here");
}

function connect() {
  drop();
  patience = setTimeout(startPolling, PATIENCE_MS);
  connectIn(OPENING_MS * (1 + abandoned));
  const [opened, wasHidden] = [new WebSocket(address("ws").replace("http", "ws")), document.hidden];
  socket = opened;
  socket.onopen = () => document.hidden === wasHidden || tellWhereabouts();
  socket.onmessage = ({ data }) => {
    attempts = 0;
    clearTimeout(patience);
    stopPolling();
    connectIn(SILENCE_MS);
    receive(data, () => socket === opened);
  };
  socket.onclose = async ({ code }) => {
    drop();
    clearTimeout(timer);
    if (code === DISMISSED) return (await explainRefusal({ dismissed: true })) && connectIn(LONGEST_WAIT_MS);
    const longest = isPollAnswering() ? LONGEST_WAIT_WHILE_POLLING_MS : LONGEST_WAIT_MS;
    connectIn(Math.min(longest, 250 * 2 ** attempts++) * (0.5 + Math.random() / 2));
    startPolling();
  };
}

// A socket can die without a word. One's own roll or line that does not come back shows that.
function expectEcho({ detail: answer }) {
  if (!answer?.rolled?.length && !["chat", "whisper"].includes(answer?.kind)) return;
  setTimeout(() => answer.seq > Number(page.seq) && startPolling(), PATIENCE_MS);
}

if (page.screen) {
  connect();
  // A phone that slept cannot know whether its socket survived.
  const renew = () => {
    restartPolling();
    if (!isConnecting()) connect();
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? tellWhereabouts() : renew()));
  document.addEventListener("zwielicht:done", expectEcho);
  addEventListener("pageshow", ({ persisted }) => persisted && renew());
  addEventListener("online", renew);
  addEventListener("offline", () => {
    stopPolling();
    drop();
    showLost();
    connectIn(LONGEST_WAIT_MS);
  });
}
