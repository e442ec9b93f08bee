// What the socket and following over HTTP share: the page's place in the log, and the banner.

import { page } from "../lib/page.js";
import { showPresence } from "./presence.js";
import { applyUpdate } from "./updates.js";

export const DISMISSED = 4403;
const BANNER_DELAY_MS = 1000;

const banner = document.getElementById("offline");
let applying = Promise.resolve();
let bannerTimer;

export function address(way) {
  const query = new URLSearchParams({ after: page.seq, screen: page.screen, language: document.documentElement.lang });
  query.set("script", document.querySelector("script[type=module]").getAttribute("src"));
  if (page.viewAs) query.set("as", page.viewAs);
  if (page.table) query.set("table", page.table);
  if (page.role) query.set("role", page.role);
  if (document.hidden) query.set("away", 1);
  return `${location.origin}/${way}/campaigns/${page.campaign}/?${query}`;
}

export function showLost() {
  delete page.live;
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_DELAY_MS);
}

function showLive() {
  page.live = "";
  if (bannerTimer) document.dispatchEvent(new Event("zwielicht:reconnected"));
  clearTimeout(bannerTimer);
  bannerTimer = null;
  banner.hidden = true;
  delete banner.dataset.refused;
}

async function apply(html, isStillOpen) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const message = document.importNode(holder.content.firstElementChild, true);
  if ("present" in message.dataset) return showPresence(message.dataset);
  // While one way takes over from the other, the slower can bring what the page is already past.
  if (Number(message.dataset.seq) >= Number(page.seq)) {
    await applyUpdate(message);
    page.seq = message.dataset.seq;
  }
  if (!("more" in message.dataset) && isStillOpen()) showLive();
}

// Messages are applied one after the other, whichever way they came.
export const receive = (html, isStillOpen) => (applying = applying.then(() => apply(html, isStillOpen)).catch(reportError));

// An action that ends this seat leads to a page of its own.
const isLeaving = () => "leaving" in page || document.querySelector("[data-then][data-js-busy]");

// The page's own address tells why it was refused. Says whether the page stays, and may try again.
// One whose log-in has ended stays, with all that is typed in it.
export async function explainRefusal({ dismissed }) {
  const options = { method: "HEAD", headers: { "HX-Request": "true" } };
  const status = (await fetch(location.href, options).catch(() => null))?.status;
  if (status === 401) banner.dataset.refused = "";
  if (status) document.dispatchEvent(new Event("zwielicht:refused"));
  if (status === 401 || isLeaving()) return true;
  if (status === 403 || (page.viewAs && status === 404)) location.assign(`/campaigns/${page.campaign}/`);
  else if (dismissed || status === 404) location.reload();
  else return true;
  return false;
}
