"""What happens to a character outside play."""

from campaigns.log.events import EventData, MemberRef, Topic
from sheets.core.events import CharacterRef


class CharacterCreated(EventData):
    kind = "character_created"
    topic = Topic.TABLE
    character: CharacterRef


class CharacterGiven(EventData):
    kind = "character_given"
    topic = Topic.TABLE
    character: CharacterRef
    owner: MemberRef | None
