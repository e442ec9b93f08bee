"""Where links lead for one reader, and what leads to a page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.core.access import characters_of
from sheets.journal.links import Source, links_in
from sheets.journal.markup import key_of, keys_in, meanings
from sheets.journal.models import Binding, Link, Page, pages_of
from sheets.models import Character

Target = Page | Character
# What each link of a text leads to for one reader, by its key.
Targets = Mapping[str, Target]


@dataclass(frozen=True)
class _Bound:
    target: Target
    by_chance: bool


class BoundLinks:
    """Some links with all their bindings. It is read once, and then serves any reader."""

    def __init__(self, queries: Iterable[QuerySet[Link]], *, also_cut: bool = False) -> None:
        self._bound: dict[Source, dict[str, list[_Bound]]] = defaultdict(dict)
        for links in queries:
            wanted = links if also_cut else links.filter(in_text=True)
            bindings = Binding.objects.filter(link__in=wanted)
            rows = list(bindings.select_related("link"))
            if not rows:
                continue
            # As one more subquery, this takes PostgreSQL seconds while its statistics are stale.
            pages = Page.objects.filter(pk__in={row.page_id for row in rows}).without_texts()
            by_id = {page.pk: page for page in pages.prefetch_related("readers")}
            ids = {row.character_id for row in rows if row.character_id}
            characters = (
                Character.objects.filter(removed=False).only("name", "removed").in_bulk(ids)
            )
            for row in rows:
                if target := by_id.get(row.page_id or 0) or characters.get(row.character_id):
                    by_key = self._bound[Source.holding(row.link)]
                    by_key.setdefault(row.link.key, []).append(_Bound(target, row.by_chance))

    @classmethod
    def of(cls, campaign: Campaign, sources: Iterable[Source]) -> "BoundLinks":
        return cls(links_in(campaign, sources))

    @property
    def sources(self) -> list[Source]:
        return list(self._bound)

    def all_targets(self, viewer: Viewer, source: Source) -> dict[str, Target]:
        """Also of links that are masked for this viewer."""
        found: dict[str, Target] = {}
        for key, bindings in self._bound.get(source, {}).items():
            bound = (each.target for each in bindings)
            if target := next((each for each in bound if is_seen(viewer, each)), None):
                found[key] = target
        return found

    def targets(self, viewer: Viewer, source: Source, text: str) -> Targets:
        """For the links in `text`, which is the source as this viewer gets it."""
        if not (found := self.all_targets(viewer, source)):
            return {}
        # A masked link can bear its target's present title.
        found = {key_of(title_of(target)): target for target in found.values()} | found
        return {key: found[key] for key in keys_in(text) if key in found}

    def meant(self, source: Source, key: str, typists: Set[int] = frozenset()) -> Target | None:
        """What the link's writer had in mind, whoever may see it. `typists` are players."""
        bindings = self._bound.get(source, {}).get(key, ())
        chosen = (
            each.target
            for each in bindings
            if (_is_known_to(typists, each.target) if typists else not each.by_chance)
        )
        return next((target for target in chosen if not target.removed), None)


def _is_known_to(players: Set[int], target: Target) -> bool:
    return isinstance(target, Character) or target.everybody or bool(target.insiders & players)


def is_seen(viewer: Viewer, target: Target) -> bool:
    return isinstance(target, Character) or target.is_seen_by(viewer)


def title_of(target: Target) -> str:
    return target.title if isinstance(target, Page) else target.name


def anchor(viewer: Viewer, target: Target, words: str = "") -> SafeString:
    words = words or title_of(target)
    if viewer.member is None:
        return format_html("<b>{}</b>", words)
    if isinstance(target, Character):
        return format_html('<a href="{}">{}</a>', reverse("sheet", args=[target.pk]), words)
    address = reverse("page", args=[target.pk])
    return format_html('<a href="{}" data-journal>{}</a>', address, words)


def target_of(title: str, targets: Targets) -> tuple[Target | None, str]:
    """With the heading or the `^block` that the link names."""
    found = ((targets[key], part) for key, part in meanings(title).items() if key in targets)
    return next(found, (None, ""))


def destination_of(link: re.Match[str], targets: Targets) -> tuple[Target | None, str]:
    """With the link's words. One without words of its own follows its page's title."""
    target, part = target_of(link["title"], targets)
    words, title = (link["words"] or "").strip(), link["title"].strip().partition("#^")[0]
    if target and key_of(title_of(target)) not in meanings(link["title"]):
        title = title_of(target)
    elif part:
        title = title.replace("#", " › ")
    return target, words or title


def by_title(viewer: Viewer) -> Targets:
    """What a link would lead to if this viewer wrote it now."""
    found: dict[str, Target] = {}
    rows: list[Target] = [
        *pages_of(viewer).only("title", "kind"),
        *characters_of(viewer).only("name", "campaign").order_by("pk"),
    ]
    for target in rows:
        found.setdefault(key_of(title_of(target)), target)
    return found
