"""Tells the title of the next class or background from the names of what a class has."""

from sheets.transfer.text.labels import Labelled, rank_of
from sheets.transfer.text.lines import Line, is_title, name_and_rest
from sheets.transfer.text.words import MEASURES, TRACKS, TRAITS, Words, key_of

OWNERS = frozenset({"class", "background", "durance"})
COUNTED = TRACKS | MEASURES | {"armour"}
GRANTS = TRAITS | COUNTED | {"mastery", "bond", "refresh"}


def label_key(term: str, label: str) -> str:
    """A class has its skills once, but may have both "Abilities" and "Advances"."""
    return term if term in GRANTS else key_of(label)


def has_text(words: Words, title: Line) -> bool:
    """As "COOK. Feeds the poor." has, but not "Class: Cook"."""
    name, rest = name_and_rest(title.text, title.lead)
    return bool(rest) and words.meaning(name) not in OWNERS


def is_set_like(words: Words, line: Line, title: Line) -> bool:
    is_labelled = words.meaning(title.text.partition(":")[0]) in OWNERS
    if line.to or line.depth != title.depth or (line.style != title.style and not is_labelled):
        return False
    if line.level or has_text(words, line):
        return bool(line.level) or (line.has_name and has_text(words, title))
    is_short = line.text.count(" ") < 4 and line.text[:1].isupper()
    return (is_short and line.text[-1] not in '.,!?"“”') or is_title(line.text)


def labels_below(
    words: Words, lines: list[Line], labels: list[Labelled | None], title: Line
) -> set[str]:
    """The keys of the labels among these lines, up to the first abilities or the next title."""
    keys: set[str] = set()
    for at, (line, found) in enumerate(zip(lines, labels, strict=True)):
        if rank_of(words, line.text, "") or (found and found.term == "ability"):
            return keys | {key_of(found.label if found else line.text)}
        if words.meaning(line.text) == "group" or (found and found.is_marked):
            keys.add(label_key(found.term, found.label) if found else key_of(line.text))
        elif not keys and is_set_like(words, line, title) and (at or line.style != "capitals"):
            break
    return keys
