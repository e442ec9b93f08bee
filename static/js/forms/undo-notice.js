// After a control with data-undo has done its work, a notice says so and offers the way back.

import { fromTemplate } from "../lib/page.js";
import { toast } from "./problems.js";

/** @param {DOMStringMap} dataset @param {{ seq: number }} answer */
export function offerUndo(dataset, answer) {
  if (!dataset.undo) return;
  const note = fromTemplate("undo-template");
  note.querySelector("span").textContent = dataset.done;
  const button = note.querySelector("button");
  button.setAttribute("hx-post", dataset.undo.replace("{seq}", String(answer.seq)));
  // An import is named by its event, as another GM may have made a later one.
  if ("undoesImport" in dataset) Object.assign(button, { name: "seq", value: answer.seq });
  toast(note);
  /** @type {any} */ (globalThis).htmx.process(note);
}
