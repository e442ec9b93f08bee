"""Recognises the game's terms in any language of the site, however they are spelled."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from django.conf import settings
from django.utils import translation

from campaigns.actions.founding import STARTING_TRAITS
from campaigns.models import Trait, TraitKind
from campaigns.queries import trait_named
from rules.stress import Track
from sheets.core import labels

# Heart shares two tracks and four traits with Spire, so it takes more than those.
_TELLING_TRACKS = 4
_TELLING_TRAITS = 12
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def key_of(label: str) -> str:
    """The same for "High Society", "HIGH SOCIETY:" and "highSociety"."""
    folded = unicodedata.normalize("NFKC", label).casefold().translate(_UMLAUTS)
    return re.sub(r"[\W_]+", "", folded)


def _by_any_name(names: Mapping[str, object]) -> dict[str, str]:
    found: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {key_of(str(name)): term for term, name in names.items()}
    return found | {key_of(term): term for term in names}


class OwnTracks:
    """Finds a table's own names for the tracks in a text. A name may have several words."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = {track: name for track, name in names.items() if key_of(name)}
        self.by_key = {key_of(name): Track(track) for track, name in self.names.items()}
        longest_first = sorted(self.names.items(), key=lambda each: -len(each[1]))
        groups = "|".join(f"(?P<{track}>{re.escape(name)})" for track, name in longest_first)
        # A match's `lastgroup` is its track.
        self.pattern = re.compile(rf"(?<!\w)(?:{groups or '(?!)'})(?![^\W\d])", re.IGNORECASE)


NO_OWN_TRACKS = OwnTracks({})


class Terms:
    @cached_property
    def traits(self) -> dict[TraitKind, dict[str, str]]:
        """For each kind, the English starting name by the key of any of its names."""
        return {kind: _by_any_name(names) for kind, names in STARTING_TRAITS.items()}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {key: Track(track) for key, track in _by_any_name(labels.TRACK).items()}

    def kind_of(self, label: str) -> TraitKind | None:
        key = key_of(label)
        return next((kind for kind, names in self.traits.items() if key in names), None)

    def tell_of_spire(self, labels: Iterable[str]) -> bool:
        keys = set(map(key_of, labels))
        traits = sum(len(keys & names.keys()) for names in self.traits.values())
        return len(keys & self.tracks.keys()) >= _TELLING_TRACKS or traits >= _TELLING_TRAITS

    def match(self, traits: list[Trait], kind: TraitKind, name: str) -> Trait | None:
        """The campaign's trait of this name, or else of the same starting name."""
        if trait := trait_named(traits, kind, name):
            return trait
        starting = self.traits[kind]
        wanted = starting.get(key_of(name))
        alike = (t for t in traits if t.kind == kind and starting.get(key_of(t.name)) == wanted)
        return next(alike, None) if wanted else None
