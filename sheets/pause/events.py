from campaigns.log.events import EventData, Topic


class Paused(EventData):
    kind = "paused"
    topic = Topic.TABLE
    is_anonymous = True


class Resumed(EventData):
    """Anonymous too, as whoever ends a pause has often begun it."""

    kind = "resumed"
    topic = Topic.TABLE
    is_anonymous = True
