// Until a link has its words and its brackets, every reader would get its title.

const LINK = /^\[\[[^[\]|\n]{0,300}(?:\|(?<words>[^[\]\n]{0,300}))?(?:(?<closed>\]\])|\])?/;
// A title and its bar, without words and brackets behind them.
const HALF_DISGUISED = /\[\[[^[\]|\n]{1,300}\|(?!(?![^\S\n]*\])[^[\]\n]{1,300}\]\])/g;
const FOR_GMS = ["gm_text", "gm_notes", "prep"];

/**
 * The link that the caret is in, or has just left, also while another window is in front.
 * @param {HTMLTextAreaElement} field
 * @returns {{ text: string, words?: string, closed?: string } | null}
 */
export function linkAtCaret(field) {
  const { value, selectionStart: caret } = field;
  const start = document.activeElement === field ? value.lastIndexOf("[[", caret) : -1;
  const link = start >= 0 && value.slice(start).match(LINK);
  return link && caret <= start + link[0].length ? { text: link[0], ...link.groups } : null;
}

/** The start of one that keeps the text from being saved. @param {HTMLTextAreaElement} field @param {string} saved */
export function unfinishedLink(field, saved) {
  if (FOR_GMS.includes(String(field.dataset.field))) return "";
  const [link, known] = [linkAtCaret(field), new Set(saved.match(HALF_DISGUISED))];
  if (link && !link.closed) return link.text;
  return field.value.match(HALF_DISGUISED)?.find((each) => !known.has(each)) ?? "";
}
