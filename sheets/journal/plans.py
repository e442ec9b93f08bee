"""The clocks that belong to a page: on that page, and by faction when the party lays low."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.actions.play import Play
from campaigns.log.events import ref
from sheets.clocks.models import Clock
from sheets.clocks.views import SeenClock, running_clocks
from sheets.journal.audience import record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.models import PageKind, pages_of
from sheets.web.panels import Context, PanelContext


def _by_page(view: PanelContext) -> dict[int | None, list[SeenClock]]:
    plans = defaultdict(list)
    for clock in sorted(running_clocks(view)["clocks"], key=lambda clock: clock.id):
        plans[clock.page].append(clock)
    return dict(plans)


def plans_by_page(view: PanelContext) -> Context:
    return {"plans": _by_page(view)}


def plans_by_faction(view: PanelContext) -> Context:
    """Factions first, then other pages, and last the clocks that belong to none."""
    plans = _by_page(view)
    others = plans.pop(None, [])
    pages = pages_of(view.viewer).filter(pk__in=plans).only("title", "kind")
    ordered = sorted(pages, key=lambda page: (page.kind != PageKind.FACTION, page.title.casefold()))
    return {"plans": [(page, plans[page.pk]) for page in ordered], "others": others}


@contextmanager
def telling_both_pages(play: Play, clock: Clock) -> Iterator[None]:
    """Around an edit. Only a page's readers learn that it has gained or lost a revealed clock."""
    earlier = clock.page
    yield
    if clock.page != earlier and clock.is_shown:
        for page in filter(None, (earlier, clock.page)):
            record_for_readers(play, page, PagePlaced(ref(page)))
