"""What happens to a scene. Its start is `NewScene`, which the rules below this feature read."""

from typing import Annotated

from campaigns.log.events import EventData, Ref, Topic, UndoableEvent, nothing
from campaigns.stored.field_rules import To
from sheets.journal.events import PageRef

SceneRef = Annotated[Ref, To("scene")]


class SceneChanged(UndoableEvent):
    """All the pages of one such event have the same readers, who are its audience.

    `name` is None if that has stayed as it was.
    """

    kind = "scene_changed"
    topic = Topic.TABLE
    revealable = False
    hides_subjects = True
    relies_on = nothing
    name: str | None = None
    place: PageRef | None = None
    former_place: PageRef | None = None
    entered: list[PageRef] = []
    left: list[PageRef] = []


class ScenePrepared(EventData):
    """It was made, deleted or restored, or its parts have changed."""

    kind = "scene_prepared"
    scene: SceneRef


class PreparationUsed(UndoableEvent):
    """The secret part of a prepared scene's start, with no line in the log.

    `shared` are the pages that it has shared.
    """

    kind = "preparation_used"
    revealable = False
    relies_on = nothing
    scene: SceneRef
    shared: list[PageRef] = []
