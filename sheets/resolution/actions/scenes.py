"""What comes back and what runs out when a scene or a session begins or ends."""

from django.db.models import Q, QuerySet

from campaigns.actions.play import Play
from campaigns.log.events import ref
from campaigns.models import Audience, Event
from rules.dice import ReplayedDice, TypedDice
from rules.effects import running_out
from rules.gear import Per
from sheets.models import Fallout, Item
from sheets.resolution.actions.bonds import bonds_due, run_bond_test
from sheets.resolution.events.items import Refilled, SceneClosed
from sheets.resolution.events.recovery import FalloutResolved, NewScene


def _items(play: Play) -> QuerySet[Item]:
    on_sheets = Item.objects.filter(character__campaign=play.campaign, character__removed=False)
    return on_sheets.filter(removed=False)


def refill(play: Play, *pers: Per) -> bool:
    """Uses of these kinds, weapons, and the mastery of bonds. Says whether any was needed."""
    used = list(_items(play).filter(used__gt=0, per__in=pers))
    for item in used:
        play.save_undoable(item, used=0)
    weapons = list(_items(play).filter(Q(spent=True) | Q(has_attacked=True)))
    for item in weapons:
        play.save_undoable(item, spent=False, has_attacked=False)
    loyal = list(play.campaign.characters.filter(removed=False, acted_for_bond=True))
    for character in loyal:
        play.save_undoable(character, acted_for_bond=False)
    return bool(used or weapons or loyal)


def let_lapse(play: Play) -> bool:
    """Offers of help, and effects that wait for a check. Says whether there were any."""
    offers = list(play.campaign.offers.filter(removed=False))
    for offer in offers:
        play.save_undoable(offer, removed=True)
    waiting = list(_items(play).filter(active=True))
    for item in waiting:
        play.save_undoable(item, active=False)
    return bool(offers or waiting)


def expire_fallout(play: Play, *, session_ends: bool, follows: Event | None = None) -> None:
    standing = Fallout.objects.filter(
        character__campaign=play.campaign, character__removed=False, removed=False, resolved=False
    )
    ending = standing.filter(lasts__in=running_out(session_ends=session_ends))
    for fallout in ending.exclude(bond__removed=True).select_related("character"):
        play.save_undoable(fallout, resolved=True)
        happened = FalloutResolved(ref(fallout.character), ref(fallout), ran_out=True)
        play.record(happened, follows=follows)


# Whether these two steps were needed can hang on a secret roll, so only GMs see them. The start
# and the end of a session redraw every screen anyway.


def open_session(play: Play) -> None:
    """The step that follows the start of a session."""
    if refill(play, *Per):
        play.record(Refilled(), audience=Audience.GM)


def close_session(play: Play, *, lenient: bool) -> None:
    """The last steps of a session, each an entry that can be undone by itself."""
    dice, play.dice = play.dice, TypedDice([])
    if let_lapse(play):
        play.record(SceneClosed(), audience=Audience.GM)
    expire_fallout(play, session_ends=True)
    for bond in bonds_due(play.campaign):
        play.dice = ReplayedDice([], dice)
        run_bond_test(play, bond, lenient=lenient)
    dice.finish()
    play.dice = TypedDice([])


def open_scene(play: Play, name: str) -> Event:
    """Records the start of a scene, together with what its caller has changed so far."""
    for wearers in (play.campaign.characters, play.campaign.npcs):
        for wearer in wearers.filter(removed=False, armour_marked__gt=0):
            play.save_undoable(wearer, armour_marked=0)
    refill(play, Per.SCENE)
    let_lapse(play)
    began = play.record(NewScene(name))
    expire_fallout(play, session_ends=False, follows=began)
    return began
