"""Which entries a screen's log loads: a page, or the newest and those around a linked one."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.inputs import Choice, Flag, Id, Input, Number, OptionalName
from campaigns.log.events import Topic
from campaigns.log.queries import LogPage, log_page
from sheets.core.access import GAME_SESSION
from sheets.web.entries import render_entries


class LogInput(Input):
    before = Number(1, 2**31, required=False)
    after = Number(0, 2**31, required=False)
    upward = Flag(required=False)
    down_to = Number(1, 2**31, required=False)
    topic = Choice(Topic, required=False)
    subject = OptionalName()
    session = Id(required=False)


@dataclass(frozen=True)
class Gap:
    """Entries that are not loaded. `query` asks for them. Without a `floor` they are all older."""

    query: str
    floor: int | None


Stretch = SafeString | Gap


def stretches_of(
    viewer: Viewer,
    *,
    before: int | None = None,
    after: int | None = None,
    upward: bool = False,
    down_to: int | None = None,
    session: int | None = None,
    **filters: Any,
) -> list[Stretch]:
    """Newest first. However far back `down_to` lies, it takes three pages."""
    kept, lowest = filters, after
    if session:
        row = GAME_SESSION.get(viewer, {"id": session})
        kept, lowest = filters | {"session": session}, after or row.first_seq - 1
        before = before or (row.last_seq and row.last_seq + 1)

    def gap(before: int | None, after: int | None) -> list[Stretch]:
        bounds = {name: at for name, at in (("before", before), ("after", after)) if at is not None}
        return [Gap(urlencode(kept | bounds), after)] if viewer.member else []

    def drawn(page: LogPage, before: int | None, after: int | None) -> list[Stretch]:
        above = gap(before, page.after) if page.after else []
        below = gap(page.before, after) if page.before else []
        return [*above, render_entries(viewer, page), *below]

    page = log_page(viewer, before=before, after=lowest, upward=upward, **filters)
    if not (down_to and page.before and page.before > down_to):
        return drawn(page, before, after)
    newer = log_page(viewer, before=page.before, after=down_to - 1, upward=True, **filters)
    older = log_page(viewer, before=down_to, after=lowest, **filters)
    newest = render_entries(viewer, page)
    return [newest, *drawn(newer, page.before, None), *drawn(older, down_to, after)]
