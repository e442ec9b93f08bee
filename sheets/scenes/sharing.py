"""The undo of a scene's start takes back the pages that it has shared."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.actions.play import Play
from campaigns.log.access import ChainedEvent
from campaigns.log.events import of_kind
from campaigns.log.visibility import undone_in
from sheets.journal.sharing import unshare_pages
from sheets.scenes.events import PreparationUsed


@contextmanager
def taking_shares_back(play: Play, target: ChainedEvent) -> Iterator[None]:
    """Around an undo."""
    yield
    undone = undone_in(play.events)
    for event, used in of_kind(target.chain, PreparationUsed):
        if event.seq in undone:
            unshare_pages(play, used.shared)
