"""What a note that comes again must not hand to the players of its page."""

import re
from collections.abc import Iterator
from itertools import islice

from rapidfuzz.distance import OSA

from campaigns import limits
from campaigns.texts.markdown import Node, read
from sheets.vault.exported import Body
from sheets.vault.hiding.cutting import (
    Cut,
    cut_of,
    joined,
    opening_of,
    places_in,
    put_back,
    take_out,
)
from sheets.vault.hiding.sections import Section, Stretch, lines_in, sections_of
from sheets.vault.models import HiddenPart

# A line in which no more words than this are spelled anew is a correction.
_CORRECTED_WORDS = 2
# A shorter word is another one if a letter changes.
_LETTERS_OF_A_TYPO = 4
_MOST_COMPARED = 200
# In words.
_A_SENTENCE = 6


def embed_of(cover: str) -> str:
    """The picture above a text, as it stands within one. Its version serves as its key."""
    return f"![[{cover}.webp]]"


def cut_of_cover(version: str) -> Cut:
    return cut_of(embed_of(version), is_cover=True)


def cut_of_title(title: str) -> Cut:
    return cut_of(f"# {title}", is_title=True)


def without(gm_text: str, start: int, part: HiddenPart) -> tuple[str, str]:
    """What remains of it, and the words of the part."""
    end = start + part.length
    return joined(gm_text[:start].rstrip("\n"), gm_text[end:].lstrip("\n")), gm_text[start:end]


def given_back(body: Body, parts: list[HiddenPart]) -> Body:
    """With those of these parts in their places that the text has room for."""
    for part in parts:
        for start, _part in places_in(body.gm_text, [part]):
            gm_text, words = without(body.gm_text, start, part)
            if len(text := put_back(body.text, words, part)) <= limits.NOTES:
                body, part.is_given = Body(text, gm_text), True
    return body


def kept_back(
    body: Body, moved: list[HiddenPart], known: Body, *, is_held: bool
) -> tuple[Body, list[Cut]]:
    """Without the sections that a GM has `moved`, and if it `is_held` without what is new."""
    root, openings = read(body.text), {part.opening for part in moved}
    sections = sections_of(body.text, root)
    openings.update(_reworded(body.text, sections, moved, known))
    every = (section.stretch for section in sections)
    stretches = [(a, b) for a, b in every if opening_of(body.text[a:b]) in openings]
    if is_held:
        secret = _words(joined(known.gm_text, body.gm_text)) - _words(known.text)
        stretches += _new_in(body.text, root, known.text, secret)
    text, cuts = take_out(body.text, root, stretches)
    for cut in cuts:
        cut.part.by_hand = cut.part.opening in openings
    return Body(text, joined(body.gm_text, *(cut.text for cut in cuts))), cuts


def _reworded(
    text: str, sections: list[Section], moved: list[HiddenPart], known: Body
) -> Iterator[str]:
    """The opening of each section that has a new line with most of the words of a moved one."""
    old = {line[0].rstrip() for line in lines_in(known.text)}
    # A new line may as well have these from an open one whose place it takes.
    replaced = _words(" ".join(old - {line[0].rstrip() for line in lines_in(text)}))
    spans = ((start, start + part.length) for start, part in places_in(known.gm_text, moved))
    lines = (line for span in spans for line in lines_in(known.gm_text, *span))
    hidden = [_words(line[0]) - replaced for line in islice(lines, _MOST_COMPARED)]
    for section in sections if hidden else ():
        own = lines_in(text, section.block.start, section.own_end)
        new = [_words(line[0]) - replaced for line in own if line[0].rstrip() not in old]
        if any(_holds_most(words, secret) for words in new for secret in hidden):
            yield opening_of(text[section.block.start : section.end])


def _holds_most(words: set[str], others: set[str]) -> bool:
    """A short heading's few words are in many a long line."""
    return 2 * len(words & others) > max(len(others), min(len(words), _A_SENTENCE))


def _new_in(text: str, root: Node, known: str, secret: set[str]) -> Iterator[Stretch]:
    """A section whose first line is new is new as a whole."""
    lines = lines_in(text)
    old = dict.fromkeys(line[0].rstrip() for line in lines_in(known))
    staying = {line[0].rstrip() for line in lines}
    gone = {line: _words(line) for line in [n for n in old if n not in staying][:_MOST_COMPARED]}
    ends = {section.block.start: section.end for section in sections_of(text, root)}
    earlier, last_end = None, 0
    for line in lines:
        words = line[0].rstrip()
        if words in old or _is_corrected(words, gone, secret):
            earlier = None if line.start() >= last_end else earlier
            continue
        # Players keep a line that has only grown.
        begun = next((len(each) for each in gone if words.startswith(f"{each} ")), 0)
        start = line.start() + begun
        end = line.end() if begun else max(line.end(), ends.get(start, 0))
        # New lines that follow each other are one part, up to a heading.
        if earlier is None or (start >= last_end and (begun or words.startswith("#"))):
            earlier = start
        last_end = max(last_end, end)
        yield earlier, last_end
        earlier = None if begun else earlier


def _is_corrected(line: str, gone: dict[str, set[str]], secret: set[str]) -> bool:
    """No correction adds a word, or brings one that only the text for GMs had."""
    words = _words(line)
    if ".webp" in line or words & secret:
        return False
    return any(
        len(words - old) <= min(_CORRECTED_WORDS, len(old - words), len(words & old) // 2)
        and all(_mends_a_typo(word, old - words) for word in words - old)
        for old in gone.values()
    )


def _mends_a_typo(word: str, others: set[str]) -> bool:
    near = (other for other in others if word.isalpha() and OSA.distance(word, other) == 1)
    return any(len(word) >= _LETTERS_OF_A_TYPO or sorted(word) == sorted(other) for other in near)


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line.casefold()))


def is_retracted(known: str, body: Body) -> bool:
    """Whether something that players could read is now for GMs."""
    return bool((_words(known) - _words(body.text)) & _words(body.gm_text))
