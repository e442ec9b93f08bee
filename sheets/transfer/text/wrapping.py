"""Tells which lines only go on with the one above, because a PDF or a writer has wrapped them."""

import re
from itertools import pairwise

from sheets.transfer.text.ledger import Thing
from sheets.transfer.text.lines import Line, is_sentence, is_title, masked, name_and_rest
from sheets.transfer.text.words import Words, term_of

# No column is narrower or wider than this, and its lines vary by about a third.
_NARROWEST, _WIDEST, _FULL = 28, 140, 0.7
_FINISHED = re.compile(r"[.!?:…)\]][\"”“»«'’]?$")


class Wrapping:
    def __init__(self, words: Words, lines: list[Line]) -> None:
        self._words = words
        # The first line that begins with each name.
        self._names = {name_and_rest(line.text)[0]: line for line in reversed(lines)}
        lengths = sorted(len(line.text) for line in lines if not line.level and not line.to)
        self._width = max(_NARROWEST, _FULL * lengths[len(lengths) * 9 // 10]) if lengths else 0
        self._is_wrapped = any(
            line.is_plain and line.text[:1].islower() and self._breaks_off(above, line)
            for above, line in pairwise(lines)
        )

    def _is_full(self, above: Line, line: Line) -> bool:
        """Whether the next word would not have fitted."""
        length = len(above.text) + len(line.text.partition(" ")[0])
        return (
            self._width <= length and len(above.text) <= _WIDEST and not (above.level or above.to)
        )

    def _breaks_off(self, above: Line, line: Line) -> bool:
        return self._is_full(above, line) and not _FINISHED.search(above.text)

    def must_join(self, thing: Thing, line: Line) -> bool:
        """Even if the line looks like a label or a heading."""
        above = thing.lines[-1]
        is_cell = line.is_boxed and line.after_gap
        if is_cell or not line.is_plain or above.level or above.to or _FINISHED.search(above.text):
            return False
        if self._is_wrapped and _is_lower(thing, line) and self._is_full(above, line):
            return True
        # In "See also / SOOT CLOUD.", a name in capitals is within a sentence.
        name, rest = name_and_rest(line.text)
        last = above.text.rpartition(" ")[2]
        is_cited = name in self._names and self._names[name] is not line
        is_due = is_cited or not rest or (self._is_full(above, line) and last.islower())
        is_in_prose = thing.line.style and ". " in thing.texts[-1] and not line.after_gap
        return bool(
            is_in_prose and (term_of("small", last) or (line.style and "." in line.text and is_due))
        )

    def joins(self, thing: Thing, line: Line) -> bool:
        above = thing.lines[-1]
        if not (line.is_plain and line.text) or line.after_gap or above.level or above.to:
            return False
        if self._is_unfinished(above, line):
            return True
        is_open, is_full = not _FINISHED.search(above.text), self._is_full(above, line)
        is_prose = above.text.count(" ") > 1 and not is_title(above.text)
        if line.text[0].islower():
            is_begun = is_open and (is_prose or above.has_name)
            return _is_lower(thing, line) and (
                is_full or is_begun or bool(thing.line.style and thing.to in ("ability", "fallout"))
            )
        if line.style:
            return line.style == "capitals" and above.text.isupper() and is_open and is_full
        if line.has_name:
            return ":" not in line.text and self._is_wrapped and is_open and is_full
        if not is_open:
            goes_on = is_sentence(line.text) or len(line.text) >= self._width - 10
            return self._is_wrapped and is_full and is_sentence(above.text) and goes_on
        has_text = thing.to in ("ability", "fallout") and bool(thing.line.style) and is_prose
        return has_text or (
            is_full and (self._is_wrapped or bool(re.search(r"[.!?](?: |$)", line.text)))
        )

    def _is_unfinished(self, above: Line, line: Line) -> bool:
        """Within a bracket, after a comma or an article, before a number, or in "High Society"."""
        last = above.text.rpartition(" ")[2]
        if re.search(r"[(\[][^)\]]{0,60}$", masked(above.text)) or last.endswith((",", "+")):
            return True
        if re.search(r"[^\W\d]-$", last) or (last.endswith(":") and line.text.isdigit()):
            return True
        if not last.isalpha() or line.style or last == above.text:
            return False
        is_small = term_of("small", last) and (
            last.islower() or not above.text[-len(last) - 2].isalpha()
        )
        first = re.split("[ ,.]", line.text)[0]
        is_trait = first.isalpha() and self._words.trait_kind(f"{last} {first}")
        return bool(is_small or is_trait or re.match(r"\+[0-9]+(?:,|$)", line.text))


def _is_lower(thing: Thing, line: Line) -> bool:
    """A small first letter says nothing in a list that is all in small letters, nor as a tick."""
    return (
        line.text[:1].islower()
        and not thing.line.text[:1].islower()
        and line.text[:2] not in ("x ", "o ")
    )


def joined(above: str, text: str) -> str:
    """A hyphen goes where it only divides a word. It stays in "street-level" and "Ein- und"."""
    divided = re.search(r"([^\W\d]{1,40})-$", above[-50:])
    if not divided:
        return f"{above} {text}".strip()
    first = re.split(r"\W", text, maxsplit=1)[0]
    if term_of("small", first) in ("and", "or"):
        return f"{above} {text}"
    is_one_word = first.islower() or (first.isupper() and divided[1].isupper())
    is_compound = term_of("label", first) == "detail" or term_of("period", first)
    return (above[:-1] if is_one_word and not is_compound else above) + text
