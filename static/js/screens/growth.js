// Making a character, and spending an advance.

import "./guide.js";
import "./spread.js";

// In a form that Enter does not send, it goes on to the field of this name.
document.addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && !event.isComposing && event.target.dataset.enterLeadsTo;
  if (!next) return;
  event.preventDefault();
  event.target.form.elements[next].focus();
});
