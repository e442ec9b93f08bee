"""After a correction, a character who is still out keeps their fate."""

from campaigns.actions.play import Play
from campaigns.log.events import data_of, of_kind
from campaigns.models import Event
from sheets.core.access import CHARACTER
from sheets.resolution.actions.fates import seal_fate
from sheets.resolution.events.fates import FateNamed
from sheets.resolution.events.harm import DamageGiven
from sheets.undoing.versions import step_after


def name_fate_again(play: Play, redone: Event, versions: list[Event]) -> None:
    """As it stood after the latest version that had put them out."""
    falls = [event for event, damage in of_kind([redone, *versions], DamageGiven) if damage.out]
    if len(falls) < 2 or falls[0] is not redone:
        return
    if step := step_after(play.campaign, falls[1], FateNamed.kind):
        named = data_of(step, FateNamed)
        character = CHARACTER.get(play.viewer, {"id": named.character.id})
        with play.without_dice():
            seal_fate(play, character, named.fate, named.words, redone)
