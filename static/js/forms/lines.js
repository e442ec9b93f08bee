// A box that takes line after line, such as the chat's. A line stays in it until the server has it.
// Those entered meanwhile stand behind it, and follow it one by one.

// For each form: what its box held at each press of Enter that the server has yet to confirm.
const entered = new WeakMap();
let isSendingNext = false;

const boxOf = (form) => form.querySelector("[type=text], textarea");

export const typedAfter = (sent, value) => (value.startsWith(sent) ? value.slice(sent.length) : value);

export function enterLine(form) {
  if (isSendingNext || !form.matches("#chat, [data-adds]")) return;
  entered.set(form, [...(entered.get(form) ?? []), boxOf(form).value]);
}

// Sends the line whose turn it is, without what was typed after it. An erased one is passed over.
export function takeLine(form, body) {
  const box = boxOf(form);
  const lines = entered.get(form)?.filter((line) => box.value.startsWith(line));
  if (!lines?.length) return null;
  entered.set(form, lines);
  body.set(box.name, lines[0]);
  return { box, text: lines[0] };
}

export function sendNextLine(form) {
  const [sent, ...waiting] = entered.get(form) ?? [];
  const rest = waiting.map((value) => typedAfter(sent, value));
  const lines = rest.filter((line) => line.trim() && boxOf(form).value.startsWith(line));
  entered.set(form, lines);
  if (!lines.length) return;
  isSendingNext = true;
  form.requestSubmit();
  isSendingNext = false;
}

// Lines stay apart for the next try, unless the first was refused or stands alone: it may be mended.
export function holdLines(form, wasRefused) {
  if (wasRefused || new Set(entered.get(form)).size < 2) entered.delete(form);
}
