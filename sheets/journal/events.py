"""What happens to a page. Its Ref has no name: the log looks that up for each reader."""

from collections.abc import Iterable
from typing import Annotated

from campaigns.log.events import EarlierEvent, EventData, Ref, Topic, UndoableEvent, nothing
from campaigns.stored.field_rules import ForGms, To

PageRef = Annotated[Ref, To("page")]


class PagePlaced(EventData):
    """It was made, shared, taken back, pinned, deleted or restored. It does not say which."""

    kind = "page_placed"
    revealable = False
    page: PageRef


class PageShown(UndoableEvent, omit_defaults=True):
    """Its audience is everybody, or else the players who could see the page.

    It has `shared` the page with everybody, and `replaced` those earlier showings. It has no
    changes, because a page can be deleted for good.
    """

    kind = "page_shown"
    topic = Topic.TABLE
    revealable = False
    hides_subjects = True
    relies_on = nothing
    page: PageRef
    # Earlier releases did not record it.
    shared: ForGms[bool | None] = None
    replaced: ForGms[list[EarlierEvent]] = []
    last_shown_in: ForGms[EarlierEvent | None] = None

    def brings_in(self) -> Iterable[Ref]:
        return [self.page] if self.shared else []


class PictureAdded(EventData):
    """For whoever uploaded it. `markdown` puts it into the text."""

    kind = "picture_added"
    revealable = False
    page: PageRef
    markdown: str
