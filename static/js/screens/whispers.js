// Says under the chat box who will read a whisper, and addresses one without typing a command.
// The address is part of the text, so a draft or a refused line can never lose it.

const COMMAND = /^\s*[/!\\]\s*(?:(?:whisper|fl(?:ü|ue?)ster[ne]?|w)\s+|(?=(?:gm|sl)\b))/i;

const box = document.querySelector("#chat [name=text]");
const readers = document.getElementById("readers");

const keyOf = (name) => name.replace(/[`´‘’ʼ]/g, "'").normalize("NFKC").replace(/\s+/g, " ").toLowerCase();

// As on the server, the longest name wins.
function addresseeOf(text) {
  const seats = [...document.querySelectorAll("#addressees > data")];
  const known = [["gm"], ["sl"], ...seats.flatMap((seat) => [[seat.value, seat], [`"${seat.textContent}"`, seat]])];
  const rest = keyOf(text).replace(/^@/, "");
  const fits = ([name]) => rest.startsWith(keyOf(name)) && /^(:|[,;.!?]*(\s|$))/.test(rest.slice(keyOf(name).length));
  return known.filter(fits).sort(([a], [b]) => b.length - a.length)[0];
}

function readersOf(line) {
  if (!COMMAND.test(line)) return "";
  const [name, seat] = addresseeOf(line.replace(COMMAND, "")) ?? [];
  if (!name) return readers.dataset.unnamed;
  return !seat || "gm" in seat.dataset ? readers.dataset.gms : readers.dataset.memberAndGms.replace("{name}", () => seat.textContent);
}

function showReaders() {
  const text = readersOf(box.value.normalize("NFKC"));
  if (readers.textContent !== text) readers.textContent = text;
}

// Where an unknown name ends cannot be told, so it stays with the words.
function withoutAddress(line) {
  if (!COMMAND.test(line)) return line;
  const rest = line.replace(COMMAND, "");
  const [name] = addresseeOf(rest) ?? [];
  return name ? rest.replace(/^@/, "").slice(name.length).replace(/^[:,]?\s*/, "") : rest;
}

function address({ target }) {
  const to = target.closest("[data-whisper-to]")?.dataset.whisperTo;
  if (to === undefined) return;
  box.value = (to && `/w ${to}: `) + withoutAddress(box.value);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  target.closest("dialog").close();
  box.focus();
}

if (box && readers) {
  box.addEventListener("input", showReaders);
  box.form.addEventListener("zwielicht:done", showReaders);
  document.addEventListener("zwielicht:updated", showReaders);
  document.addEventListener("click", address);
}
