"""The pages that a scene's start shares, and that its undo takes back.

Sharing is no change that undo could write back: a page can be deleted for good meanwhile.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from campaigns.actions.play import Play
from campaigns.log.access import ChainedEvent
from campaigns.log.events import of_kind
from campaigns.log.visibility import undone_in
from sheets.journal.models import Page
from sheets.journal.sharing import reviews, share_page
from sheets.scenes.events import PreparationUsed


def awaits_review(page: Page) -> bool:
    """An import may have brought secrets into it since a GM last looked."""
    return any(is_reviewed(page) is False for is_reviewed in reviews)


def _share(play: Play, page: Page, *, everybody: bool) -> None:
    """Its chosen readers stay stored while everybody sees it, so that they keep it afterwards."""
    readers = list(page.readers.filter(removed=False).values_list("pk", flat=True))
    with ExitStack() as watching:
        for watcher in share_page.watchers:
            watching.enter_context(watcher(play, page))
        share_page.perform(play, page, everybody=everybody, members=readers)
    page.readers.set(readers)


def share_pages(play: Play, pages: Iterable[Page]) -> list[Page]:
    """Returns those that not everybody saw before."""
    shared: list[Page] = []
    for page in pages:
        if page in shared:
            page.everybody = True
        elif not (page.everybody or awaits_review(page)):
            _share(play, page, everybody=True)
            shared.append(page)
    return shared


@contextmanager
def taking_shares_back(play: Play, target: ChainedEvent) -> Iterator[None]:
    """Around an undo."""
    yield
    undone = undone_in(play.events)
    for event, used in of_kind(target.chain, PreparationUsed):
        if event.seq in undone:
            ids = [page.id for page in used.shared]
            for page in play.campaign.pages.filter(pk__in=ids, everybody=True):
                _share(play, page, everybody=False)
