"""The log names skills and domains as they were called then."""

from collections.abc import Callable

from campaigns.log.events import (
    Edited,
    data_of,
)
from campaigns.models import EVERYTHING, Campaign

# Takes `skill` or `domain`, a name, and the number of the event that holds it.
NameNow = Callable[[str, str, int], str]


def names_now(campaign: Campaign, since: int) -> NameNow:
    """A rename's event has the old name. One that has left the list keeps it."""
    edits = campaign.events.filter(
        seq__gt=since, kind=Edited.kind, touched=f" {EVERYTHING} ", about__contains=" trait:"
    )
    renames = [(edit.seq, data_of(edit, Edited).target) for edit in edits.order_by("seq")]
    traits = campaign.traits.in_bulk([target.id for _seq, target in renames])

    def name_now(kind: str, name: str, named_in: int) -> str:
        for seq, target in renames if name else ():
            trait = traits.get(target.id)
            if seq > named_in and trait and (trait.kind, target.name) == (kind, name):
                return trait.name
        return name

    return name_now
