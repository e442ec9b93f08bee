// A board's actions go the way of every button's, with its keys, its errors and its undo.

const htmx = /** @type {any} */ (globalThis).htmx;

/**
 * Gives whether it has succeeded.
 * @param {string} method
 * @param {string} address
 * @param {object} values
 * @param {Record<string, string>} [data] The `dataset` that such a button would have.
 */
export async function send(method, address, values, data = {}) {
  const source = document.body.appendChild(Object.assign(document.createElement("i"), { hidden: true }));
  Object.assign(source.dataset, data);
  let isDone = false;
  source.addEventListener("zwielicht:done", () => {
    isDone = true;
  });
  await htmx.ajax(method, `/api/v1/${address}`, { source, values, swap: "none" });
  source.remove();
  return isDone;
}

/** @param {string} address @param {object} values */
export function openDialog(address, values = {}) {
  const query = new URLSearchParams(/** @type {Record<string, string>} */ (values));
  return htmx.ajax("GET", `${address}?${query}`, { target: "#dialog", swap: "innerHTML" });
}
