"""Turns new events into the HTML that each screen needs, drawing each fragment only once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns.access import Viewer
from campaigns.hook import Hook
from campaigns.inputs import whole_number
from campaigns.live.delivery import Subscription
from campaigns.log.events import (
    Edited,
    Undone,
    changes_of,
    data_of,
)
from campaigns.log.queries import Batch
from campaigns.log.visibility import SeenEvent, audience_key, see_entry, seen_data
from campaigns.models import EVERYTHING, Campaign, Event, Member
from sheets.core.queries import Table, descriptions_in
from sheets.web.drawing import draw
from sheets.web.entries import Drawn, Texts, reads_differently, render_entry
from sheets.web.panels import SCREENS, Panel, PanelContext
from sheets.web.pieces import EditedRows, Wanted, fields_of, has_pieces
from sheets.web.slots import FILLINGS_FOLLOW

T = TypeVar("T")


def common_context(viewer: Viewer) -> dict[str, Any]:
    """For every panel. Pushed HTML is shared, so it knows nothing of a request."""
    campaign = viewer.campaign
    return {
        "campaign": campaign,
        "viewer": viewer,
        "is_gm": viewer.is_gm,
        "table_code": campaign.table_code if viewer.member is None else None,
    }


def _screen_for(viewer: Viewer, wanted: str) -> tuple[str, int | None]:
    """The screen's name and its character. A socket that names none gets the usual one."""
    name, _colon, character = wanted.partition(":")
    if viewer.member is None:
        return "table", None
    if name == "sheet" and whole_number(character):
        return name, whole_number(character)
    if name in ("party", "journal") or (name == "settings" and viewer.is_gm):
        return name, None
    return "dashboard" if viewer.is_gm else "party", None


def _outdated_by(events: list[Event], character_id: int | None, *, whole: bool) -> set[str]:
    subjects = {subject for event in events for subject in event.touched.split()}
    for change in (change for event in events for change in changes_of(event)):
        subjects |= {change.object, f"{change.object}.{change.field}"}
    for event in events:
        subjects.add(f"event.{event.kind}")
        if event.kind == Edited.kind:
            subjects |= fields_of(event)
    if whole:
        subjects.add(EVERYTHING)
    if f"character:{character_id}" in subjects:
        subjects.add("this")
    return subjects | {subject.partition(":")[0] for subject in subjects}


def ids_in(subjects: Iterable[str], model_name: str) -> list[int]:
    return sorted({int(s.partition(":")[2]) for s in subjects if s.startswith(f"{model_name}:")})


def _causes(news: list[Event], batch: Batch, seen: dict[int, SeenEvent]) -> Iterator[Event]:
    """An undo stands for the visible events that it takes back, so it tells of no hidden one."""
    for event in news:
        if event.kind == Undone.kind:
            undone = seen_data(seen[event.seq], Undone).events
            yield from (each for each in batch.chains[event.entry] if each.seq in undone)
        if event.kind != Undone.kind or undone == data_of(event, Undone).events:
            yield event


@dataclass(frozen=True)
class Update:
    """What a batch of events outdates on one screen."""

    renderer: "UpdateRenderer"
    view: PanelContext
    batch: Batch
    outdated: set[str]
    screen: str
    # The batch's events that this viewer may see.
    news: Sequence[Event]


# Each is asked at every update of every screen, for parts that belong to no panel.
extra_parts: Hook[Callable[[Update], Iterable[str]]] = Hook()


class UpdateRenderer:
    """Serves one page, or one round of pushes."""

    def __init__(self, campaign: Campaign, members: dict[int, Member] | None = None) -> None:
        self.table = Table(campaign, members)
        self._known: dict[object, Any] = {}

    def once(self, key: tuple[object, ...], make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        return cast(T, self._known[key])

    def panels(self, viewer: Viewer, screen: str) -> dict[str, SafeString]:
        """Every panel of a screen, for its page."""
        name, character_id = _screen_for(viewer, screen)
        view = PanelContext(self.table, viewer, character_id)
        return {panel.name: self.draw(panel, view) for panel in SCREENS[name]}

    def render(
        self, viewer: Viewer, subscription: Subscription, batch: Batch, *, whole: bool
    ) -> str:
        self.table.known_chains |= batch.chains
        name, character_id = _screen_for(viewer, subscription.screen)
        entries = {entry: self.see(viewer, chain) for entry, chain in batch.chains.items()}
        seen = {event.seq: event for events in entries.values() for event in events}
        news = [event for event in batch.events if event.seq in seen]
        causes = list(_causes(news, batch, seen))
        outdated = _outdated_by(causes, character_id, whole=whole)
        if character_id and EVERYTHING in outdated and character_id not in self.table.characters:
            return format_html(
                '<i data-go-to="{}"></i>', reverse("campaign", args=[viewer.campaign.pk])
            )
        view = PanelContext(self.table, viewer, character_id)
        update = Update(self, view, batch, outdated, name, news)
        edits = [event for event in causes if has_pieces(event)]
        rest = update
        if edits:
            others = [event for event in causes if event not in edits]
            rest = replace(update, outdated=_outdated_by(others, character_id, whole=whole))
        parts = list(self._panel_updates(SCREENS[name], update, rest, edits))
        parts += [part for extra in extra_parts for part in extra(update)]
        if name not in ("settings", "journal"):
            numbers = dict.fromkeys(event.entry for event in news)
            parts += [self.entry(viewer, batch, entry) for entry in numbers]
        return "".join(parts)

    def see(self, viewer: Viewer, chain: list[Event]) -> list[SeenEvent]:
        key = ("seen", chain[-1].seq, audience_key(viewer, chain))
        return self.once(key, lambda: see_entry(viewer, chain))

    def draw(self, panel: Panel, view: PanelContext) -> SafeString:
        key = (panel.name, panel.shared_by(view), get_language())
        return self.once(key, lambda: render_part(panel.template, view, panel.context(view)))

    def _texts(self, batch: Batch) -> Texts:
        data = (event.data for chain in batch.chains.values() for event in chain)
        return self.once(("texts", id(batch)), lambda: descriptions_in(data))

    def _drawn(self, batch: Batch) -> Drawn:
        events = (event for chain in batch.chains.values() for event in chain)
        return self.once(("drawn", id(batch)), lambda: Drawn(self.table.campaign, list(events)))

    def entry(self, viewer: Viewer, batch: Batch, entry: int) -> str:
        chain = batch.chains[entry]
        events, texts, drawn = self.see(viewer, chain), self._texts(batch), self._drawn(batch)
        reader = viewer.member_id if reads_differently(chain) else None
        key = ("entry", chain[-1].seq, audience_key(viewer, chain), reader, get_language())
        return self.once(key, lambda: render_entry(viewer, events, texts, drawn))

    def _panel_updates(
        self, panels: list[Panel], update: Update, rest: Update, edits: list[Event]
    ) -> Iterator[str]:
        """`rest` is the update less these edits, which a panel with pieces answers with those."""
        for panel in panels:
            own = update if panel.pieces is None else rest
            fillings_changed = update.outdated & FILLINGS_FOLLOW[panel.name]
            if fillings_changed or own.outdated & {EVERYTHING, *panel.follows}:
                yield self.draw(panel, update.view)
                continue
            if panel.parts:
                yield from panel.parts(own)
            if edits:
                yield from self._pieces(panel, update.view, edits)

    def _pieces(self, panel: Panel, view: PanelContext, edits: list[Event]) -> list[str]:
        numbers = tuple(edit.seq for edit in edits)
        fields = {name for edit in edits for name in fields_of(edit)}
        if fields.isdisjoint(panel.pieces or ()):
            return []
        rows = self.once(("edited", numbers), lambda: EditedRows(self.table, edits))
        if "this" in panel.follows and view.character_id not in rows.characters:
            return []
        view = replace(view, table=rows)

        def collect() -> list[str]:
            wanted = Wanted(fields)
            render_part(panel.template, view, panel.context(view) | {"wanted_pieces": wanted})
            return wanted.found

        return self.once((panel.name, numbers, panel.shared_by(view), get_language()), collect)


def render_part(template: str, view: PanelContext, context: dict[str, Any]) -> SafeString:
    shared = common_context(view.viewer) | {"panel_context": view}
    return draw(template, shared | context)
