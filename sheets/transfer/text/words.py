"""What the words of a sheet or a list mean. The words themselves are in words.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files

from campaigns.models import Trait, TraitKind
from campaigns.queries import trait_named
from rules.stress import Track
from rules.toughness import ABILITIES

TRACKS = frozenset(track.value for track in Track)
TRAITS = frozenset({"skills", "domains", "traits"})
GEAR = frozenset({"weapon", "equipment"})
ITEMS = GEAR | {"mastery", "ability", "bond"}
ENTRIES = ITEMS | {"fallout", "resolved", "opponent"}
LISTS = TRAITS | ENTRIES | {"refresh"}
MEASURES = frozenset({"resistances", "slots", "stress"})
NUMBERS = TRACKS | {"armour", "total", *ABILITIES}
SINGLE = frozenset({"name", "class", "durance", "background", "toughness", "dice", "aside"})
SECTIONS = LISTS | MEASURES | SINGLE | {"notes"}
KITS = frozenset({"either", "or", "one_of"})

FILLED = "✓✔✗✘☑☒✅●⬤◉■◼▪▣█◆★⚫⬛🗹"
HOLLOW = "○◯◦□◻▢☐◇☆⚪⬜"

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_JOINED = re.compile(r"[/&,+]| and | und ", re.IGNORECASE)
_QUALIFIER = re.compile(r" [-–—] |[(\[:]")
_LONGEST_LABEL = 100


@lru_cache(maxsize=4096)
def _key(label: str) -> str:
    folded = unicodedata.normalize("NFKC", label).casefold().translate(_UMLAUTS)
    return re.sub(r"[\W_]+", "", folded)


def key_of(label: str) -> str:
    """The same for "High Society", "HIGH SOCIETY:" and "highSociety"."""
    return _key(label) if len(label) <= _LONGEST_LABEL else label


def keys_in(text: str) -> list[str]:
    return [key_of(word) for word in re.findall(r"\b1?[dwDW][0-9]+|[0-9]+|[^\W\d_]+", text)]


_PHRASES: list[tuple[str, str, str]] = [
    (group, term, phrase)
    for group, terms in tomllib.loads(
        (files(__package__) / "words.toml").read_text("utf-8")
    ).items()
    for term, languages in terms.items()
    for phrase in ",".join(languages).split(",")
]
_TERMS = {(group, key_of(phrase)): term for group, term, phrase in _PHRASES}
_KNOWN = {key for *_names, phrase in _PHRASES for key in (key_of(phrase), *keys_in(phrase))}


def term_of(group: str, text: str) -> str:
    return _TERMS.get((group, key_of(text)), "")


def mark(text: str) -> bool | None:
    """Whether a tick, an x or a letter says yes or no. None for anything else."""
    sign = text.strip("[]() \ufe0f")
    if sign.isalnum() and (answer := term_of("answer", sign)) in ("yes", "no"):
        return answer == "yes"
    if len(sign) > 1:
        return None
    if sign in HOLLOW + "oO-–—._·❌":
        return False
    return True if sign in FILLED + "*•#+" or (sign.isalpha() and sign.isascii()) else None


def says_nothing(text: str) -> bool:
    """Empty, or a placeholder such as "?" and "(none yet)"."""
    return not text.strip(" -–—_.?*:()[]") or term_of("answer", text) == "nothing"


def is_prompt(text: str) -> bool:
    """A template's request to fill something in, which stands in brackets."""
    return bool(re.fullmatch(r"(?:\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|\?+)(?: [-–—] .*)?", text))


def match_trait(traits: Iterable[Trait], kind: TraitKind, name: str) -> Trait | None:
    """The campaign's trait of this name, or else of the same name in another language."""
    wanted = term_of(kind.value, name)
    alike = (t for t in traits if wanted and t.kind == kind and term_of(t.kind, t.name) == wanted)
    return trait_named(traits, kind, name) or next(alike, None)


class Words:
    """The common words, and before them a campaign's own."""

    def __init__(self, track_names: Mapping[str, str], traits: Iterable[Trait]) -> None:
        self.traits = list(traits)
        self._kinds = {key_of(trait.name): TraitKind(trait.kind) for trait in self.traits}
        own = {track: name for track, name in track_names.items() if key_of(name)}
        self._tracks = {key_of(name): track for track, name in own.items()}
        self._tracks |= {f"own{track}": track for track in own}
        longest_first = sorted(own.items(), key=lambda each: -len(each[1]))
        groups = "|".join(f"(?P<{track}>{re.escape(name)})" for track, name in longest_first)
        self._own = re.compile(rf"(?<!\w)(?:{groups or '(?!)'})(?![^\W\d])", re.IGNORECASE)
        names = " ".join([*own.values(), *(trait.name for trait in self.traits)])
        self.known = _KNOWN | set(keys_in(names))

    def with_short_tracks(self, text: str) -> str:
        """A table's name for a track may have several words. It becomes one that means the same."""
        return self._own.sub(lambda name: f"own{name.lastgroup}", text)

    def meaning(self, label: str) -> str:
        """The term that a label stands for, or nothing."""
        return self._tracks.get(key_of(label)) or term_of("label", label)

    def heading(self, heading: str) -> str:
        """Also for "Skills & Domains", "Gear (carried)" and "Knight abilities"."""
        if (term := self.meaning(heading)) or len(heading) > _LONGEST_LABEL:
            return term
        head = _QUALIFIER.split(heading)[0]
        parts = head.split() if self.meaning(head.partition(" ")[0]) in TRAITS else [head]
        terms = {
            self.meaning(each)
            for part in parts
            for each in _JOINED.split(f" {part} ")
            if each.strip()
        }
        if len(terms) == 1 and terms <= SECTIONS - SINGLE:
            return terms.pop()
        for together, term in (
            (TRAITS | {"mastery"}, "traits"),
            (MEASURES | {"armour", "fallout"}, "resistances"),
            (GEAR | {"armour"}, "equipment"),
        ):
            if len(terms) > 1 and terms <= together:
                return term
        *before, last = head.split() or [""]
        term = self.meaning(last)
        return term if len(before) <= {"ability": 3, "fallout": 1}.get(term, -1) else ""

    def trait_kind(self, name: str) -> TraitKind | None:
        starting = (kind for kind in TraitKind if term_of(kind.value, name))
        return self._kinds.get(key_of(name)) or next(starting, None)
