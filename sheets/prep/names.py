"""The NPCs, clocks and prepared scenes that a link in the prep can name, besides pages."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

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
    standing, borne = {thing.subject: thing for thing in things}, set(found)
    for former in FormerName.objects.filter(campaign=viewer.campaign).values():
        for kind in ("scene", "npc", "clock"):
            renamed = standing.get(f"{kind}:{former[f'{kind}_id']}")
            if renamed and former["key"] not in borne:
                found[former["key"]].append(renamed)
    return dict(found)


@contextmanager
def keep_former_name(play: Play, thing: Thing) -> Iterator[None]:
    key = key_of(thing.name)
    yield
    links = Link.objects.filter(campaign=play.campaign, key=key, in_text=True)
    if key != key_of(thing.name) and links.exists():
        FormerName.objects.get_or_create(campaign=play.campaign, key=key, **{kind_of(thing): thing})
