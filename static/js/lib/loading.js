// Fetches what a page needs only now and then.

import { csrfToken, page } from "./page.js";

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

/**
 * As the player whose view a GM has taken, if any.
 * @param {string | undefined} address
 * @param {Record<string, any>} parameters
 */
export function read(address, parameters = {}) {
  const query = String(new URLSearchParams({ ...parameters, ...(page.viewAs && { as: page.viewAs }) }));
  return fetch(query ? `${address}?${query}` : `${address}`, { headers: { "HX-Request": "true" }, cache: "no-store" });
}

/**
 * For a small note to the server, which goes out even if the page is being left.
 * @param {string | undefined} address
 * @param {object} values
 */
export const post = (address, values) =>
  fetch(`${address}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(values),
    keepalive: true,
  });
