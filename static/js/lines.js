// A box that takes line after line, such as the chat's. A line stays in it until the server has it.
// Those entered meanwhile stand behind it, and follow it one by one.

// For each form: what its box held at each of those presses of Enter.
const entered = new WeakMap();

const boxOf = (form) => form.querySelector("[type=text]");

export const typedAfter = (sent, value) => (value.startsWith(sent) ? value.slice(sent.length) : value);

export function queueLine(form) {
  if (form.matches("#chat, [data-adds]")) entered.set(form, [...(entered.get(form) ?? []), boxOf(form).value]);
}

// Sends the line whose turn it is, without what was typed after it.
export function takeLine(form, body) {
  const [box, text] = [boxOf(form), entered.get(form)?.shift()];
  if (!text || !box.value.startsWith(text)) return null;
  body.set(box.name, text);
  return { box, text };
}

// `sent` is the body that has arrived. After a failure there is none, and nothing follows.
export function sendNextLine(form, sent) {
  if (!entered.has(form)) return;
  const rest = sent ? entered.get(form).map((value) => typedAfter(sent.get(boxOf(form).name), value)) : [];
  entered.set(form, rest.filter((line) => line.trim()));
  if (entered.get(form).length) form.requestSubmit();
}
