// A prompt that somebody else has answered stays while it holds text typed here.

import { dropFormDrafts } from "../forms/form-drafts.js";
import { fromTemplate } from "../lib/page.js";
import { noteFor, toast } from "../forms/problems.js";
import { showWaiting } from "./waiting.js";

const OWN_WORDS = "[type=text]:is([name=description], [name=words]), textarea";

export function keepIfTyped(prompt) {
  const isAnsweredHere = prompt.querySelector("[data-js-busy], [data-js-held]");
  const hasText = [...prompt.querySelectorAll(OWN_WORDS)].some((field) => field.value.trim());
  if (isAnsweredHere || !hasText) return false;
  if (!prompt.querySelector(".overtaken")) prompt.append(fromTemplate("overtaken-template"));
  return true;
}

// Somebody who had begun to answer is told who was first.
export function removePrompt(prompt, whoWasFirst) {
  if (keepIfTyped(prompt)) return;
  const hasBegun = [...prompt.querySelectorAll("input")].some(
    (field) => field.checked !== field.defaultChecked || (field.type === "text" && field.value !== field.defaultValue),
  );
  if (hasBegun && whoWasFirst) toast(noteFor(whoWasFirst));
  prompt.remove();
}

document.addEventListener("click", ({ target }) => {
  const prompt = target.closest(".overtaken button")?.closest(".prompt");
  if (!prompt) return;
  dropFormDrafts(prompt);
  prompt.remove();
  showWaiting();
});
