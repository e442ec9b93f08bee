// Fetches what a page needs only now and then.

import { page } from "./page.js";

/** @type {Map<string, Promise<boolean>>} */
const loaded = new Map();

/** Gives whether this script or style sheet has arrived. @param {string} address */
export function load(address) {
  const arrival =
    loaded.get(address) ??
    new Promise((done) => {
      const tag = address.endsWith(".css")
        ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: address })
        : Object.assign(document.createElement("script"), { src: address });
      tag.onload = () => done(true);
      tag.onerror = () => done(!loaded.delete(address));
      document.head.append(tag);
    });
  loaded.set(address, arrival);
  return arrival;
}

/** As the player whose view a GM has taken, if any. @param {string | undefined} address */
export const read = (address) =>
  fetch(`${address}${page.viewAs ? `?as=${page.viewAs}` : ""}`, {
    headers: { "HX-Request": "true" },
    cache: "no-store",
  });
