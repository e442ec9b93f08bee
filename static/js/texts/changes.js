// Fits what others have written into a text that is being typed. The server does the real merge.

/** @typedef {{ start: number, end: number, words: string }} Change */
/** @typedef {{ value: string[], added: boolean, removed: boolean }} Stretch */
/** @typedef {{ diffArrays(old: string[], changed: string[], options: object): Stretch[] | undefined }} Jsdiff */

// Lines first, so that the words of one that stays are not found again elsewhere.
const UNITS = [/[^\n]*\n/g, /!?\[\[[^[\]\n]+\]\]|[\p{L}\p{N}]+|[^\p{L}\p{N}]/gu];
const PATIENCE_MS = 100;

const library = () => /** @type {{ Diff?: Jsdiff }} */ (globalThis).Diff;

/** @param {string} old @param {string} changed @param {number} at @param {RegExp[]} units @returns {Change[]} */
function within(old, changed, at, [unit, ...finer]) {
  const stretches =
    unit && library()?.diffArrays(old.match(unit) ?? [], changed.match(unit) ?? [], { timeout: PATIENCE_MS });
  if (!stretches) return [trimmed(old, changed, at)];
  const found = [];
  let [gone, come] = ["", ""];
  for (const { value, added, removed } of [...stretches, { value: [], added: false, removed: false }]) {
    const words = value.join("");
    if (added) come += words;
    else if (removed) gone += words;
    else {
      if (gone || come) found.push(...within(gone, come, at, finer));
      at += gone.length + words.length;
      [gone, come] = ["", ""];
    }
  }
  return found;
}

/** @param {string} old @param {string} changed @param {number} at @returns {Change} */
function trimmed(old, changed, at) {
  const most = Math.min(old.length, changed.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === changed[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === changed.at(-1 - tail)) tail++;
  return { start: at + head, end: at + old.length - tail, words: changed.slice(head, changed.length - tail) };
}

/** Their places count in `old` with a line break added. @param {string} old @param {string} changed */
export const changes = (old, changed) => (old === changed ? [] : within(`${old}\n`, `${changed}\n`, 0, UNITS));

/** @param {Change} change */
const growth = ({ start, end, words }) => words.length - (end - start);

/** Whether their change stands before mine, or null if only the server can tell. @param {Change} theirs @param {Change} mine */
function comesFirst(theirs, mine) {
  if (theirs.end < mine.start || mine.end < theirs.start) return theirs.end < mine.start;
  if (theirs.end === mine.start && theirs.words.endsWith("\n")) return true;
  if (mine.end === theirs.start && (/^\s/.test(theirs.words) || mine.words.endsWith("\n"))) return false;
  return null;
}

/** Their changes at their places in the text that has mine. Null if any two meet. @param {Change[]} theirs @param {Change[]} mine */
export function rebased(theirs, mine) {
  const moved = [];
  for (const change of theirs) {
    if (mine.some((own) => comesFirst(change, own) === null)) return null;
    const shift = mine.reduce((sum, own) => sum + (comesFirst(change, own) ? 0 : growth(own)), 0);
    moved.push({ start: change.start + shift, end: change.end + shift, words: change.words });
  }
  return moved;
}

/** @param {string} text @param {Change[]} found */
export function applied(text, found) {
  const changed = found.reduceRight(
    (all, { start, end, words }) => all.slice(0, start) + words + all.slice(end),
    `${text}\n`,
  );
  return changed.slice(0, -1);
}

/**
 * Where a place is after these changes. Words added at that very place come after it, unless they
 * are whole lines or it `opens` a selection.
 * @param {number} place @param {Change[]} found @param {boolean} opens
 */
export function placeAfter(place, found, opens) {
  let shift = 0;
  for (const change of found) {
    const isAbove = change.start < place || (change.end === place && (opens || change.words.endsWith("\n")));
    if (!isAbove) break;
    if (change.end > place) return change.start + shift + (opens ? 0 : change.words.length);
    shift += growth(change);
  }
  return place + shift;
}
