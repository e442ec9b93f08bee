from campaigns.log.events import EventData


class Purged(EventData):
    kind = "purged"
