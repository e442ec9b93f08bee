"""Reads a whisper from the chat box: whom it is for, and what it says."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.log.events import Whisper, ref
from campaigns.models import Member
from campaigns.names import name_key, plain_spelling
from rules.expressions import plain_keys

# These mean all GMs. A member of such a name is reached by putting it in quotes.
GM_WORDS = ("gm", "sl")

_VERB = r"(?:whisper|fl(?:ü|ue?|u\u0308)ster[ne]?|w)"
_GM = "|".join(GM_WORDS)
# "/gm text" is short for "/w gm text".
_COMMAND = re.compile(rf"\s*[/!\\]\s*(?:{_VERB}(?:\s+|$)|(?=(?:{_GM})\b))", re.IGNORECASE)
# A slash that is missing, misplaced or doubled, a missing space, or another tool's word. On a
# German keyboard the slash is over the 7.
_OTHER_VERB = r"(?:w[hisz]{1,4}p\w*|fl(?:ü|ue?|u\u0308)st\w*|msg|[dp]m|pn)"
_TO = r"(?:(?:to(?: the)?|an(?: d(?:ie|en))?|zu[mr]?)\s+)?"
_SLIP = re.compile(
    rf"\s*(?:[/!\\]+\s*(?:{_OTHER_VERB}|w|tell)[\s/:]*"
    rf"|(?:7|[^\w\s])?(?:{_OTHER_VERB}|w)[\s/\\:]+){_TO}",
    re.IGNORECASE,
)
# These need no name that the table knows.
_SURE_SLIP = re.compile(
    rf"\s*(?:(?:[7@.#]|[/!\\]+)(?:{_GM}|gms|dms?|spielleit\w*)\b"
    rf"|[^\w\s]?(?:whisper|fl(?:ü|ue)stere?)[\s:]+{_TO}(?:dm\b|(?-i:[A-ZÄÖÜ])(?!\s)))",
    re.IGNORECASE,
)
# How alike a slip of the finger leaves a name, and by how many letters its length may be off.
_NEARLY, _LETTERS_OFF = 0.8, 2
_QUOTE = re.compile(r'["„“”«»][:,]?')
_END_OF_NAME = re.compile(r":|[,;.!?]*(?:\s|$)")


def read_whisper(members: Iterable[Member], text: str) -> Whisper | None:
    """None for a line that is not meant as one. One that only comes close is refused.

    `members` must include those who have left, whose whisper must not go to a shorter name.
    """
    plain = plain_keys(text)
    command = _COMMAND.match(plain)
    if not command and _SURE_SLIP.match(plain):
        raise _how_to()
    start = command or _SLIP.match(plain)
    if start is None:
        if _COMMAND.match(plain_spelling(text)):
            raise _how_to()  # It hides behind a character that shows nothing.
        return None
    seats, rest = list(members), text[start.end() :]
    if command:
        return _addressed(seats, rest)
    known = {*GM_WORDS, *(name_key(seat.name) for seat in seats)}
    if _quoted_in(rest) or any(name_key(n) in known for n, _end in _names_in(rest)):
        raise _how_to()
    return None


def may_be_a_whisper(members: Iterable[Member], line: str) -> bool:
    try:
        return read_whisper(members, line) is not None
    except Invalid:
        return True


def as_addressed(member: Member) -> str:
    """How a whisper names this member and nobody else."""
    starts = {name_key(name) for name, _end in _names_in(member.name)}
    is_plain = starts.isdisjoint(GM_WORDS) and ":" not in plain_keys(member.name)
    return member.name if is_plain else f'"{member.name}"'


def _names_in(text: str) -> Iterator[tuple[str, int]]:
    """Each start of the text that could be a name, longest first, and where the words follow."""
    plain = plain_keys(text)
    for length in range(min(len(text), 2 * limits.NAME), 0, -1):
        if end := _END_OF_NAME.match(plain, length):
            yield text[:length], end.end()
            if plain.startswith("@"):
                yield text[1:length], end.end()


def _quoted_in(text: str) -> list[tuple[str, int]]:
    """The same for a name in quotes. It can hold quotes itself, so each later one may end it."""
    plain = plain_keys(text)
    ends = list(_QUOTE.finditer(plain, 2, 2 * limits.NAME + 3)) if _QUOTE.match(plain) else []
    return [(text[1 : end.start()], end.end()) for end in reversed(ends)]


def _addressed(seats: Sequence[Member], text: str) -> Whisper:
    if not text.strip():
        raise _how_to()
    readings = list(_names_in(text))
    to_gms = next((end for name, end in readings if name_key(name) in GM_WORDS), None)
    # Or a player called "Anna: I" would be sent what starts with "/w Anna: I".
    after_colon = plain_keys(text).find(":") + 1
    readings.sort(key=lambda reading: reading[1] != after_colon)
    quoted = _quoted_in(text)
    for name, end in readings + quoted:
        key = name_key(name)
        alike = [seat for seat in seats if name_key(seat.name) == key]
        if key in GM_WORDS and not (quoted and alike):
            return Whisper(_words(text[end:]), None)
        if alike:
            member = _one_of(alike, name)
            # Or a player called "GM I" would be sent what starts with "/w gm I".
            if to_gms and not member.is_gm:
                raise _ambiguous(name)
            is_ended = quoted or text[len(name) : end].strip() in (":", ",")
            if not is_ended and (other := _mistyped(seats, text, name)):
                message = _(
                    "That was not sent. Is it for %(other)s or for %(name)s? "
                    "Write the name in full, and a colon after it."
                )
                raise Invalid("text", message % {"other": other.name, "name": member.name})
            return Whisper(_words(text[end:]), ref(member))
    message = _(
        "Nobody at this table has that name. Characters do not count. "
        "You can whisper to: %(names)s."
    )
    names = ", ".join(seat.name for seat in seats if not seat.removed)
    raise Invalid("text", message % {"names": names})


def _mistyped(seats: Sequence[Member], text: str, found: str) -> Member | None:
    """Somebody whose longer name the text may begin with, were it spelled right."""
    short = _parts(found)
    for name, end in _names_in(text):
        typed = _parts(name)
        # A colon says that a name ends there.
        is_named = text[end - 1] == ":" and not text[end : end + 1].strip()
        for seat in seats if len(typed) > len(short) else ():
            real = _parts(seat.name)
            is_like = len(typed) == len(real) and (
                _is_near(typed, real) or (is_named and real[: len(short)] == short)
            )
            if is_like or "".join(typed) == "".join(real):
                return seat
    return None


def _parts(name: str) -> list[str]:
    return re.findall(r"\w+", name_key(name))


def _is_near(typed: list[str], real: list[str]) -> bool:
    one, other = " ".join(typed), " ".join(real)
    is_as_long = abs(len(one) - len(other)) <= _LETTERS_OFF
    return is_as_long and SequenceMatcher(None, one, other).ratio() >= _NEARLY


def _one_of(alike: list[Member], name: str) -> Member:
    seated = [seat for seat in alike if not seat.removed]
    if not seated:
        raise Invalid("text", _("%(name)s has left the table.") % {"name": alike[0].name})
    # Older campaigns can hold names that differ only in case.
    meant = [seat for seat in seated if seat.name == name.strip()] or seated
    if len(meant) > 1:
        raise _ambiguous(name)
    return meant[0]


def _words(text: str) -> str:
    if not name_key(text):
        raise _how_to()
    return text.strip()


def _how_to() -> Invalid:
    return Invalid("text", _("That was not sent. To whisper, write /w Name text or /w gm text."))


def _ambiguous(name: str) -> Invalid:
    message = _("“%(name)s” can mean more than one person. Choose with the lock beside the box.")
    return Invalid("text", message % {"name": name.strip()})
