"""What an undo does about the readers of a scene's pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.actions.play import Play
from campaigns.log.access import ChainedEvent
from campaigns.log.events import of_kind, ref, refs_in
from campaigns.log.visibility import undone_in
from campaigns.models import Audience
from sheets.journal.audience import record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.models import pages_of
from sheets.journal.sharing import unshare_pages
from sheets.scenes.events import PreparationUsed, SceneChanged


@contextmanager
def taking_shares_back(play: Play, target: ChainedEvent) -> Iterator[None]:
    """The undo of a scene's start takes back the pages that it has shared."""
    yield
    undone = undone_in(play.events)
    for event, used in of_kind(target.chain, PreparationUsed):
        if event.seq in undone:
            unshare_pages(play, used.shared)


@contextmanager
def telling_later_readers(play: Play, target: ChainedEvent) -> Iterator[None]:
    """The undo of a secret change is secret too, although its pages may have been shared since."""
    yield
    undone = undone_in(play.events)
    for event, _changed in of_kind(target.chain, SceneChanged):
        if event.seq in undone and event.audience != Audience.ALL:
            named = [page["id"] for page in refs_in(event.data)]
            for page in pages_of(play.viewer).without_texts().filter(pk__in=named):
                record_for_readers(play, page, PagePlaced(ref(page)))
