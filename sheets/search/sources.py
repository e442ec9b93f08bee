"""The things that a search finds. A new one needs a line in SOURCES; a kind of event needs none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.masks import masked
from campaigns.stored import Stored, stored_as
from campaigns.stored.secrecy import may_read
from sheets.boards.lines import End, end_for
from sheets.boards.models import Pin, Relation, pins_of, relations_of
from sheets.clocks.models import Clock, clocks_of
from sheets.core.access import characters_of, npcs_of
from sheets.core.queries import with_sheet
from sheets.core.visibility import see_character, see_npc
from sheets.journal.models import Page, pages_of
from sheets.library.models import LibraryEntry, entries_of
from sheets.models import (
    Character,
    Companion,
    CompanionState,
    Fallout,
    GameSession,
    Item,
    Npc,
    Wound,
)
from sheets.scenes.models import PresentScene, Scene, present_scenes_of, scenes_of
from sheets.search.texts import written_fields
from sheets.sessions.models import NextSession
from sheets.story.models import Story, stories_of


@dataclass(frozen=True)
class Place:
    """Where a hit leads. In a browser, its `dialog` opens instead, if it has one."""

    label: str
    url: str
    dialog: str = ""
    in_journal: bool = False


@dataclass(frozen=True)
class Source:
    """`rows` and `see` are the thing's secrecy filter. Without `see`, all but its `ForGms` fields
    are public. `sheet` is the path to the character that it is part of. `also` names fields of what
    `see` gives that the export does not declare as written. `linked` are its links to
    things with which its words change, or with which it comes and goes.
    """

    kind: str
    model: type[Model]
    rows: Callable[[Viewer], QuerySet[Any]]
    place: Callable[[Viewer, Any], Place]
    see: Callable[[Viewer, Any], object] | None = None
    title: str = "name"
    sheet: str = ""
    also: tuple[str, ...] = ()
    linked: tuple[str, ...] = ()

    @cached_property
    def stored(self) -> Stored:
        return stored_as(str(self.model._meta.model_name))

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*written_fields(self.stored.row), *self.also)))

    def texts(self, viewer: Viewer, row: Model) -> dict[str, str]:
        """What this viewer may read of a row that `rows` gave them, by field."""
        seen = self.see(viewer, row) if self.see else row
        known = (field for field in self.fields if may_read(viewer, row, field))
        values = {field: getattr(seen, field, None) or "" for field in known}
        texts = {f: ", ".join(v) if isinstance(v, list) else v for f, v in values.items()}
        return texts if self.see else {f: masked(viewer, row, f, t).text for f, t in texts.items()}


def _on_sheets(kind: str, model: type[Model], sheet: str = "character", **options: Any) -> Source:
    def rows(viewer: Viewer) -> QuerySet[Any]:
        present = {f"{sheet}__in": characters_of(viewer)}
        flags = ["removed"] if hasattr(model, "removed") else []
        flags += ["companion__removed"] if model is CompanionState else []
        listed = model._default_manager.filter(**present, **dict.fromkeys(flags, False))
        if model is Fallout:
            listed = listed.exclude(bond__removed=True)
        return listed.select_related(sheet)

    def place(viewer: Viewer, row: Any) -> Place:
        character = getattr(row, "companion", row).character
        return Place(character.name, f"{reverse('sheet', args=[character.pk])}#{kind}-{row.pk}")

    return Source(kind, model, rows, place, sheet=sheet, **options)


def _page(viewer: Viewer, page: Page) -> Place:
    return Place(page.get_kind_display(), reverse("page", args=[page.pk]), in_journal=True)


def _pins(viewer: Viewer) -> QuerySet[Pin]:
    return pins_of(viewer).select_related("board", "page", "character")


def _pinned(viewer: Viewer, pin: Pin) -> End:
    return end_for(pin.thing)


def _pin(viewer: Viewer, pin: Pin) -> Place:
    label = _("Pinned on %(board)s") % {"board": pin.board.title}
    return Place(label, reverse("page", args=[pin.board_id]), in_journal=True)


def _relation(viewer: Viewer, relation: Relation) -> Place:
    start, end = map(end_for, relation.ends)
    return Place(f"{start.title} → {end.title}", start.address, in_journal=True)


def _character(viewer: Viewer, character: Character) -> Place:
    return Place(_("Character"), reverse("sheet", args=[character.pk]))


def _npc(viewer: Viewer, npc: Npc) -> Place:
    if viewer.is_gm:
        return Place(_("NPC"), reverse("npc", args=[npc.pk]), in_journal=True)
    return Place(_("NPC"), f"{reverse('campaign', args=[npc.campaign_id])}#npc-{npc.pk}")


def _clock(viewer: Viewer, clock: Clock) -> Place:
    dialog = reverse("clock_dialog", args=[clock.pk]) if viewer.is_gm else ""
    url = f"{reverse('campaign', args=[clock.campaign_id])}#clock-{clock.pk}"
    return Place(_("Clock"), url, dialog)


def _prepared_scene(viewer: Viewer, scene: Scene) -> Place:
    url = f"{reverse('campaign', args=[scene.campaign_id])}#prepared-scene-{scene.pk}"
    return Place(_("Prepared scene"), url, reverse("scene_dialog", args=[scene.pk, "edit"]))


def _present_scene(viewer: Viewer, scene: PresentScene) -> Place:
    return Place(_("Scene"), f"{reverse('campaign', args=[scene.campaign_id])}#scene")


def _library_entry(viewer: Viewer, entry: LibraryEntry) -> Place:
    url = f"{reverse('library', args=[entry.campaign_id])}?{urlencode({'q': entry.name})}"
    return Place(f"{_('Library')}: {entry.get_kind_display()}", url)


def _session(viewer: Viewer, session: GameSession) -> Place:
    return Place(_("Session"), reverse("recap", args=[session.pk]))


def _next_session(viewer: Viewer, waiting: NextSession) -> Place:
    url = f"{reverse('sessions', args=[waiting.campaign_id])}#prep"
    return Place(_("Prep for the next session"), url)


def _epilogue(viewer: Viewer, story: Story) -> Place:
    return Place(_("Epilogue"), f"{reverse('story', args=[story.campaign_id])}#epilogue")


def _sheets(viewer: Viewer) -> QuerySet[Character]:
    return with_sheet(characters_of(viewer))


def _sessions(viewer: Viewer) -> QuerySet[GameSession]:
    return viewer.campaign.game_sessions.all()


def _waiting(viewer: Viewer) -> QuerySet[NextSession]:
    waiting = NextSession.objects.filter(campaign=viewer.campaign)
    return waiting if viewer.is_gm else waiting.none()


_OF_A_PIN = ("board", "page", "character")
_OF_A_RELATION = ("board", "from_page", "from_character", "to_page", "to_character")

# Of hits that fit equally well, those further down come first.
SOURCES = [
    Source("pin", Pin, _pins, _pin, _pinned, "title", also=("title",), linked=_OF_A_PIN),
    Source("relation", Relation, relations_of, _relation, title="label", linked=_OF_A_RELATION),
    Source("library", LibraryEntry, entries_of, _library_entry),
    _on_sheets("state", CompanionState, "companion__character"),
    _on_sheets("wound", Wound, title="description"),
    _on_sheets("fallout", Fallout, title="description"),
    _on_sheets("companion", Companion),
    _on_sheets("item", Item),
    Source("clock", Clock, clocks_of, _clock),
    Source("scene", Scene, scenes_of, _prepared_scene),
    Source("present_scene", PresentScene, present_scenes_of, _present_scene),
    Source("session", GameSession, _sessions, _session),
    Source("prep", NextSession, _waiting, _next_session),
    Source("epilogue", Story, stories_of, _epilogue),
    Source("npc", Npc, npcs_of, _npc, see_npc),
    Source("page", Page, pages_of, _page, title="title"),
    Source("character", Character, _sheets, _character, see_character, also=("skills", "domains")),
]
