"""What happens to pins and relations. Their Refs have no names: the log looks those up."""

from collections.abc import Iterable
from typing import Annotated

from campaigns.log.events import EventData, Ref, Topic, UndoableEvent, nothing
from campaigns.stored.field_rules import ForGms, To
from sheets.journal.events import PageRef

PinRef = Annotated[Ref, To("pin")]
PinOrRelation = Annotated[Ref, To("pin", "relation")]


class PinPlaced(EventData):
    """It was made, revealed, hidden, removed or restored. It does not say which."""

    kind = "pin_placed"
    revealable = False
    pin: PinRef
    board: PageRef


class PinMoved(EventData):
    kind = "pin_moved"
    revealable = False
    pin: PinRef


class RelationPlaced(EventData):
    """It was made, turned round, hidden, removed or restored. It does not say which.

    On the `boards` it is a thread between two pins that are not hidden.
    """

    kind = "relation_placed"
    revealable = False
    relation: Annotated[Ref, To("relation")]
    boards: ForGms[list[PageRef]] = []


class BoardRevealed(UndoableEvent):
    """It `needs` its board and its ends. `uncovered` were hidden until then, and `shared` are
    the pages that it has shared.

    It has no changes, because these rows go for good when one of their pages does.
    """

    kind = "board_revealed"
    topic = Topic.TABLE
    revealable = False
    hides_subjects = True
    relies_on = nothing
    target: PinOrRelation
    needs: ForGms[list[Annotated[Ref, To("page", "pin")]]] = []
    uncovered: ForGms[list[PinOrRelation]] = []
    shared: ForGms[list[PageRef]] = []

    def brings_in(self) -> Iterable[Ref]:
        return [*self.uncovered, *self.shared]
