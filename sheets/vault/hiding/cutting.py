"""Takes stretches out of the text that players get, and puts one back into its place."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.texts.markdown import Node, read, rewritten
from sheets.vault.hiding.sections import Stretch, lines_in, link_definitions
from sheets.vault.models import LONGEST_GAP, HiddenPart, digest_of

_SIGNS_OF_A_LINE = re.compile(r"(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,100}")
_SPACE = re.compile(r"\s*")
_LABEL = re.compile(r"\[([^\[\]\n]{1,200})]")


@dataclass(frozen=True)
class Cut:
    """`text` goes to the text for GMs."""

    text: str
    part: HiddenPart


def joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def opening_of(text: str) -> str:
    """Tells a section again after the lines below its first have changed."""
    return digest_of(text.lstrip().partition("\n")[0].strip())


def cut_of(text: str, **place: str | int | bool) -> Cut:
    part = HiddenPart(key=digest_of(text), opening=opening_of(text), length=len(text), **place)  # type: ignore[arg-type]
    return Cut(text, part)


def take_out(text: str, root: Node, stretches: Iterable[Stretch]) -> tuple[str, list[Cut]]:
    """What remains, and what is cut. A footnote goes with the last words that refer to it."""
    merged = _merged(text, stretches)
    notes = _following(text, root, merged) if merged and "]:" in text else {}
    parts, cuts, position, length = list[str](), [], 0, 0
    own = set(merged)
    for start, end in sorted(own.union(*notes.values())):
        kept = text[position:start]
        before = kept.rstrip()
        after = _SPACE.match(text, end).end()  # type: ignore[union-attr]
        lead, trail = kept[len(before) :], text[end:after]
        if (start, end) in own:
            words = text[start:end]
            dedented = textwrap.dedent(words)
            cuts.append(
                cut_of(
                    joined(dedented, *(text[a:b] for a, b in notes.get(start, ()))),
                    after=_line_before(text, start),
                    at=length + len(before),
                    lead=lead[:LONGEST_GAP],
                    trail=trail.rstrip(" \t")[:LONGEST_GAP],
                    indent=words[: words.index(dedented.partition("\n")[0])][:LONGEST_GAP],
                )
            )
        # The wider gap stays, so that the neighbours do not run together.
        newlines = trail[: trail.rfind("\n") + 1]
        is_wider = lead.count("\n") > trail.count("\n")
        parts.append(before + lead if is_wider or (lead and not trail) else before)
        position = end + len(newlines or trail) if is_wider else end
        length += len(parts[-1])
    return "".join([*parts, text[position:]]).strip("\n").rstrip() if merged else text, cuts


def _merged(text: str, stretches: Iterable[Stretch]) -> list[Stretch]:
    """In order, and without the space around them. Whole lines go with their indentation."""
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and end <= merged[-1][1]:
            continue
        words = text[start:end]
        # A block may end with the signs that begin the next line.
        last_line = words.rpartition("\n")[2] if "\n" in words else "x"
        words = words[: -len(last_line)] if last_line and not last_line.strip("> \t") else words
        end = start + len(words.rstrip())
        start += len(words) - len(words.lstrip())
        if start >= end:
            continue
        line = text.rfind("\n", 0, start) + 1
        ends_a_line = not text[end : end + LONGEST_GAP].partition("\n")[0].strip()
        if ends_a_line and _SIGNS_OF_A_LINE.fullmatch(text, line, start):
            start = line
        if merged and start <= merged[-1][1]:
            start = min(start, merged.pop()[0])
        merged.append((start, end))
    return merged


def _line_before(text: str, place: int) -> str:
    before = text[max(0, place - 1_000) : place].rstrip()
    return _ending_of(before.rpartition("\n")[2]) if before else ""


def _ending_of(line: str) -> str:
    return digest_of(line.strip()[-100:])


def _definitions(text: str, root: Node) -> list[tuple[str, Stretch]]:
    """Footnotes and links' addresses, each with the label by which the text refers to it."""
    footnotes = [(f"^{n.value}", n) for n in root.find("FootnoteDefinition")]
    links = [(node.value, node) for node in link_definitions(text, root)]
    return [(label.casefold(), (node.start, node.end)) for label, node in footnotes + links]


def _labels_in(text: str, without: Iterable[Stretch] = ()) -> set[str]:
    rest = rewritten(text, ((start, end, "") for start, end in _merged(text, without)))
    return {label.casefold() for label in _LABEL.findall(rest)}


def unused_definitions(text: str, root: Node) -> list[Stretch]:
    """Such as `[//]: # (a comment)`, or the footnote to a comment."""
    definitions = _definitions(text, root) if "]:" in text else []
    used = _labels_in(text, [stretch for _label, stretch in definitions]) if definitions else ()
    return [stretch for label, stretch in definitions if label not in used]


def with_definitions_at_hand(text: str) -> str:
    """Each after the block that first needs it, so that the two can stay on one page."""
    root, moves = read(text), list[tuple[int, int, str]]()
    waiting = dict(_definitions(text, root)[::-1]) if "]:" in text else {}
    for block in (each for each in root.children if each.kind != "FootnoteDefinition"):
        for label in sorted(_labels_in(text[block.start : block.end]) & waiting.keys()):
            start, end = waiting.pop(label)
            if start >= block.end and text[start - 1] == "\n":
                place = block.start + len(text[block.start : block.end].rstrip())
                moves += [(place, place, f"\n\n{text[start:end].rstrip()}\n"), (start, end, "")]
    return rewritten(text, sorted(moves)).rstrip()


def _following(text: str, root: Node, cut: list[Stretch]) -> dict[int, list[Stretch]]:
    """By the start of each stretch, the definitions that nothing else needs."""
    definitions = _definitions(text, root)
    needed = _labels_in(text, [*cut, *(stretch for _label, stretch in definitions)])
    users = {label: start for start, end in cut for label in _labels_in(text[start:end])}
    apart = set(_merged(text, [*cut, *(stretch for _label, stretch in definitions)])) - set(cut)
    following: dict[int, list[Stretch]] = {}
    for label, stretch in definitions:
        (trimmed,) = _merged(text, [stretch])
        if label in users and label not in needed and trimmed in apart:
            following.setdefault(users[label], []).append(trimmed)
    return following


def places_in(gm_text: str, parts: Iterable[HiddenPart]) -> list[tuple[int, HiddenPart]]:
    """Those that the text for GMs still has as they were cut, each with its start."""
    waiting: dict[str, list[HiddenPart]] = defaultdict(list)
    lengths: dict[str, set[int]] = defaultdict(set)
    for part in parts:
        waiting[part.key].append(part)
        lengths[part.opening].add(part.length)
    found = []
    for line in lines_in(gm_text) if waiting else ():
        start = gm_text.rfind("\n", 0, line.start()) + 1
        longest_first = sorted(lengths.get(opening_of(line[0]), ()), reverse=True)
        keys = (digest_of(gm_text[start : start + length]) for length in longest_first)
        if key := next((key for key in keys if waiting.get(key)), None):
            found.append((start, waiting[key].pop(0)))
    return found


def put_back(text: str, words: str, part: HiddenPart) -> str:
    """After the line that it followed, or else between the paragraphs where it stood."""
    words = textwrap.indent(words, part.indent)
    if not part.after:
        return words + (part.trail or "\n\n") + text if text else words
    ends = [
        line.start() + len(line[0].rstrip())
        for line in lines_in(text)
        if _ending_of(line[0]) == part.after
    ]
    if not ends:
        place = gap if (gap := text.find("\n\n", part.at)) >= 0 else len(text)
        return joined(text[:place], words, text[place:].lstrip("\n"))
    place = min(ends, key=lambda end: abs(end - part.at))
    rest = text[place:].lstrip("\n")
    return text[:place] + part.lead + words + ((part.trail or "\n\n") + rest if rest else "")
