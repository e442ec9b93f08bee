"""A character's name, out of a title such as "Character sheet: Orla Veit (they/them)"."""

import re

from sheets.transfer.text.words import is_prompt, says_nothing, term_of

_PRONOUN = "(?:she|her|hers|he|him|his|they|them|it|its|any|all|xe|xem|ze|zir|sie|ihr|er|ihm|ihn"
_PRONOUN += "|es|dey|deren|dem|em|ey|fae|faer)"
_PRONOUNS = re.compile(
    rf"[(\[]?\b({_PRONOUN}(?: ?/ ?{_PRONOUN}){{1,3}}|any pronouns|keine pronomen)\b[)\]]?",
    re.IGNORECASE,
)
_GAME = r"(?:spire(?:: the city must fall)?|zwielicht|resistance)(?: rpg)?"
_SHEET = re.compile(
    rf"(?:['’]s )?\b(?:(?:my|mein|new|blank|{_GAME})[ :–—-]{{1,3}}){{0,2}}"
    r"(?:char(?:acter)?[ _-]?sheet|sheet|charakter(?:bogen|blatt)|heldenbogen|character$|"
    r"charakter$)(?: template| vorlage)?\b(?: (?:for|of|für|von)\b)?",
    re.IGNORECASE,
)
_EDGES = " ,;:|·–—-"


def name_and_pronouns(title: str) -> tuple[str, str]:
    """The name is empty where the title has only a placeholder."""
    pronouns = _PRONOUNS.search(title)
    name = _SHEET.sub("", _PRONOUNS.sub("", title, count=1), count=1)
    name = " ".join(name.replace("()", "").split()).strip(_EDGES)
    is_none = says_nothing(name) or is_prompt(name) or term_of("label", name) == "name"
    if is_none or re.fullmatch(_GAME, name, re.IGNORECASE):
        name = ""
    return name, pronouns[1] if pronouns else ""


def caption_in(title: str) -> str:
    found = _SHEET.search(title) or re.fullmatch(_GAME, title, re.IGNORECASE)
    return found[0].strip() if found else ""


def is_only_a_caption(title: str) -> bool:
    """Such as "Character sheet", which may be followed by the name."""
    return "?" not in title and name_and_pronouns(title) == ("", "")


def looks_like_a_name(text: str) -> bool:
    """For the first line of a plain text, which nothing marks as a heading."""
    parts = text.split()
    is_short = 0 < len(parts) <= 4 and bool(re.fullmatch(r"[^\W\d][\w '’\"“”„-]*", text))
    return is_short and parts[0][0].isupper() and not parts[-1][0].islower()


def halves(title: str) -> tuple[str, str] | None:
    """Of "Orla Veit – Lamplighter" and "Orla Veit (Lamplighter)"."""
    found = re.fullmatch(r"(.+?)(?:(?:,|(?<=[A-ZÄÖÜ]{3}):| [-–—|]) (.+)| \((.+)\))", title)
    return (found[1], found[2] or found[3]) if found else None
