"""The NPCs, clocks and prepared scenes that a link in the prep can name, besides pages."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.access import Viewer
from campaigns.actions.play import Play
from sheets.clocks.models import Clock, clocks_of
from sheets.core.access import npcs_of
from sheets.journal.markup import key_of
from sheets.journal.models import Link
from sheets.models import Npc
from sheets.npcs.gangs import gang_name
from sheets.prep.models import FormerName
from sheets.scenes.models import Scene, scenes_of

Thing = Scene | Npc | Clock
KINDS = ("scene", "npc", "clock")


def kind_of(thing: Thing) -> str:
    return str(thing._meta.model_name)


def things_of(viewer: Viewer) -> list[Thing]:
    """With their names only."""
    queries = scenes_of(viewer), npcs_of(viewer), clocks_of(viewer)
    return [thing for rows in queries for thing in rows.only("name", "campaign")]


def things_by_key(viewer: Viewer) -> dict[str, list[Thing]]:
    """A gang's name means all its members. A former name counts while nothing else bears it."""
    things, found = things_of(viewer), defaultdict(list)
    for thing in things:
        names = {thing.name, gang_name(thing.name) if isinstance(thing, Npc) else thing.name}
        for name in names:
            found[key_of(name)].append(thing)
    standing, borne = {(kind_of(thing), thing.pk): thing for thing in things}, set(found)
    former = FormerName.objects.filter(campaign=viewer.campaign).values_list("key", *KINDS)
    for key, *ids in former:
        for named in zip(KINDS, ids, strict=True):
            if named in standing and key not in borne:
                found[key].append(standing[named])
    return dict(found)


@contextmanager
def keep_former_name(play: Play, thing: Thing) -> Iterator[None]:
    key = key_of(thing.name)
    yield
    links = Link.objects.filter(campaign=play.campaign, key=key, in_text=True)
    if key != key_of(thing.name) and links.exists():
        named: dict[str, Any] = {kind_of(thing): thing}
        FormerName.objects.get_or_create(campaign=play.campaign, key=key, **named)
