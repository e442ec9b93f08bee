"""What writers of one text must be told."""

from campaigns.log.events import AnyRef, EventData, MemberRef, Topic


class WordsClashed(EventData):
    """It reaches a writer who has long since closed the text. `target` has no name."""

    kind = "words_clashed"
    topic = Topic.TABLE
    revealable = False
    hides_subjects = True
    target: AnyRef
    other: MemberRef


class VersionDeleted(EventData):
    kind = "version_deleted"
