"""The parts of an imported page that a GM can move, and the keys by which a request names them."""

from collections import Counter

from django.utils.translation import gettext as _

from campaigns.errors import Conflict
from campaigns.texts.markdown import Node
from sheets.journal.models import Page
from sheets.vault.hiding.cutting import places_in
from sheets.vault.hiding.sections import Section, sections_of
from sheets.vault.models import HiddenPart, PageOrigin, digest_of


def is_reviewed(page: Page) -> bool | None:
    """None for a page that was not imported."""
    states = PageOrigin.objects.filter(page=page).values_list("reviewed", flat=True)
    return next(map(bool, states), None)


def origin_of(page: Page) -> PageOrigin:
    origin = PageOrigin.objects.filter(page=page).first()
    if origin is None:
        raise Conflict(_("This page was not imported."))
    return origin


def version_for_players(page: Page) -> str:
    return digest_of(page.title, page.text, page.picture_version)


def _keys(texts: list[str]) -> list[str]:
    """A key stays while its words do. When a twin goes, none of theirs is left for a second tap."""
    counts, seen, keys = Counter(texts), Counter[str](), []
    for text in texts:
        seen[text] += 1
        keys.append(digest_of(text, str(seen[text]), str(counts[text])))
    return keys


def sections_by_key(text: str, root: Node) -> dict[str, Section]:
    sections = sections_of(text, root)
    keys = _keys([text[section.block.start : section.end].strip() for section in sections])
    return dict(zip(keys, sections, strict=True))


def hidden_by_key(page: Page, parts: list[HiddenPart]) -> dict[str, tuple[int, HiddenPart]]:
    """Each with its start in the text for GMs."""
    places = places_in(page.gm_text, (part for part in parts if not part.is_given))
    return dict(zip(_keys([part.key for _start, part in places]), places, strict=True))
