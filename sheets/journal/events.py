"""What happens to a page. Its Ref has no name: the log looks that up for each reader."""

from typing import Annotated

from campaigns.log.events import EventData, Ref, Topic
from campaigns.stored.field_rules import To

PageRef = Annotated[Ref, To("page")]


class PagePlaced(EventData):
    """It was made, shared, taken back, pinned, deleted or restored. It does not say which."""

    kind = "page_placed"
    revealable = False
    page: PageRef


class PageShown(EventData):
    """Its audience is everybody, or else the players who could see the page."""

    kind = "page_shown"
    topic = Topic.TABLE
    revealable = False
    hides_subjects = True
    page: PageRef


class PictureAdded(EventData):
    """For whoever uploaded it. `markdown` puts it into the text."""

    kind = "picture_added"
    revealable = False
    page: PageRef
    markdown: str
