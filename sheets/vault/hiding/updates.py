"""What a note that comes again must not hand to the players of its page."""

import re
from collections.abc import Iterator
from itertools import islice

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
        stretches += _new_in(body.text, root, known.text)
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


def _new_in(text: str, root: Node, known: str) -> Iterator[Stretch]:
    """A section whose first line is new is new as a whole."""
    lines = lines_in(text)
    old = dict.fromkeys(line[0].rstrip() for line in lines_in(known))
    staying = {line[0].rstrip() for line in lines}
    gone = {line: _in_order(line) for line in [n for n in old if n not in staying][:_MOST_COMPARED]}
    ends = {section.block.start: section.end for section in sections_of(text, root)}
    earlier, last_end = None, 0
    for line in lines:
        words = line[0].rstrip()
        if words in old or _is_shortened(words, gone):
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


def _is_shortened(line: str, gone: dict[str, list[str]]) -> bool:
    """It has only lost words, or changed its signs. Even one new letter can tell a secret."""
    words = _in_order(line)
    remaining = (iter(old) for old in gone.values())
    return ".webp" not in line and any(all(word in old for word in words) for old in remaining)


def _in_order(line: str) -> list[str]:
    return re.findall(r"\w+", line.casefold())


def _words(line: str) -> set[str]:
    return set(_in_order(line))


def is_retracted(known: str, body: Body) -> bool:
    """Whether something that players could read is now for GMs."""
    return bool((_words(known) - _words(body.text)) & _words(body.gm_text))
