"""The epilogue joins the whole story, or becomes a draft again."""

from campaigns.log.events import EventData, Topic


class EpiloguePublished(EventData):
    kind = "epilogue_published"
    topic = Topic.TABLE
    published: bool
