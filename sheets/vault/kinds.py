"""The kind of page that a folder's name or a note's front matter suggests."""

import re
from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

from sheets.journal.models import PageKind

FOLDERS = {
    PageKind.PERSON: pgettext_lazy("folder", "People"),
    PageKind.FACTION: pgettext_lazy("folder", "Factions"),
    PageKind.PLACE: pgettext_lazy("folder", "Places"),
    PageKind.CLUE: pgettext_lazy("folder", "Clues"),
    PageKind.HANDOUT: pgettext_lazy("folder", "Handouts"),
    PageKind.NOTE: pgettext_lazy("folder", "Notes"),
    PageKind.BOARD: pgettext_lazy("folder", "Boards"),
}
_WORDS = {
    PageKind.PERSON: "person people npc pc character villain contact cast "
    "personen leute nsc figur figuren charakter charaktere",
    PageKind.FACTION: "faction organisation organization group guild cult "
    "fraktion fraktionen organisationen gruppe gruppen gilde gilden kulte",
    PageKind.PLACE: "place location district region city cities town settlement "
    "ort orte schauplatz schauplätze bezirk bezirke viertel regionen stadt städte",
    PageKind.CLUE: "clue lead evidence rumour rumor hinweis hinweise spur spuren gerücht gerüchte",
    PageKind.HANDOUT: "handout prop letter handzettel brief briefe",
    PageKind.NOTE: "note session notiz notizen sitzung sitzungen",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}


def kind_suggested(names: Iterable[str]) -> PageKind | None:
    """The first name that suggests one decides: "02 - NPCs" does."""
    for name in names:
        for word in re.findall(r"[^\W\d_]+", name.lower()):
            if kind := _KINDS.get(word) or _KINDS.get(word.removesuffix("s")):
                return kind
    return None
