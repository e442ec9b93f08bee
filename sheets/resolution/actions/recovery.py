"""The ways to be rid of stress, and a new scene."""

from collections.abc import Mapping

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.inputs import AmountField, Flag, Input, RolledInput, Text
from campaigns.log.events import (
    data_of,
    ref,
)
from campaigns.models import Audience, Campaign, Event
from rules.dice import Amount
from rules.stress import Track, removed_between
from sheets.core.access import CHARACTER, PROMPT
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.core.guards import ensure_not_out, somebody
from sheets.core.inputs import as_tracks, character_ids, spread_field, track_field
from sheets.core.prompts import close_prompt, open_prompt
from sheets.models import Character, Prompt, PromptKind
from sheets.resolution.actions.harm import roll_hit, save_stress
from sheets.resolution.events.recovery import (
    LaidLow,
    StressRemoved,
    Way,
    WorldNoted,
)


class ReliefInput(RolledInput):
    track = track_field()
    amount = AmountField()
    since = since_field()


class RefreshInput(RolledInput):
    amount = AmountField()
    spread = spread_field()
    since = since_field()


class LayLowInput(Input):
    characters = character_ids()
    since = since_field()


class WorldNoteInput(Input):
    text = Text(max_length=limits.DESCRIPTION)
    share = Flag(default=False, help_text="Let the players read it.")


def remove_stress(
    play: Play,
    character: Character,
    amount: Amount,
    *,
    track: Track | None = None,
    spread: Mapping[Track, int] | None = None,
    asked: Event | None = None,
) -> Event:
    """A relief scene on one track, or without a track a refresh."""
    ensure_not_out(character)
    hit, before = roll_hit(play, amount), character.stress
    after = (
        before.relieve(track, hit.amount) if track else before.refresh(hit.amount, spread=spread)
    )
    save_stress(play, character, after)
    way = Way.RELIEF if track else Way.REFRESH
    removed = removed_between(before, after)
    uncounted = sum(removed.values()) - (before.total - after.total)
    happened = StressRemoved(ref(character), way, hit, removed, after.total, uncounted)
    return play.record(happened, follows=asked)


def _ensure_not_removed_since(play: Play, since: int | None, who: Character, way: Way) -> None:
    ensure_not_done_since(
        play, since, StressRemoved, [who], lambda e: data_of(e, StressRemoved).way is way
    )


@action(on=CHARACTER, by=gm, takes=ReliefInput)
def relieve(
    play: Play, character: Character, *, track: Track, amount: Amount, since: int | None = None
) -> Event:
    """A relief scene: remove stress from one track."""
    _ensure_not_removed_since(play, since, character, Way.RELIEF)
    return remove_stress(play, character, amount, track=track)


@action(on=CHARACTER, by=gm, takes=RefreshInput)
def refresh(
    play: Play,
    character: Character,
    *,
    amount: Amount,
    spread: dict[str, int] | None = None,
    since: int | None = None,
) -> Event:
    """The character's refresh: remove stress from the fullest tracks."""
    _ensure_not_removed_since(play, since, character, Way.REFRESH)
    return remove_stress(play, character, amount, spread=as_tracks(spread))


def go_to_ground(play: Play, characters: list[Character], asked: Event | None = None) -> Event:
    for character in characters:
        ensure_not_out(character)
        save_stress(play, character, character.stress.lay_low())
    open_prompt(play, PromptKind.WORLD_NOTE)
    return play.record(LaidLow([ref(character) for character in characters]), follows=asked)


@action(on=CAMPAIGN, by=gm, takes=LayLowInput)
def lay_low(
    play: Play, campaign: Campaign, *, characters: list[int] | None = None, since: int | None = None
) -> Event:
    """Clear all stress and armour marks. The GM is then asked what changed in the world."""
    chosen = somebody(play, characters)
    ensure_not_done_since(play, since, LaidLow, chosen)
    return go_to_ground(play, chosen)


@action(on=PROMPT, by=gm, takes=WorldNoteInput)
def note_world(play: Play, prompt: Prompt, *, text: str, share: bool) -> Event:
    """Note what changed in the world while somebody lay low."""
    origin = close_prompt(play, prompt, PromptKind.WORLD_NOTE)
    audience = Audience.ALL if share else Audience.GM
    return play.record(WorldNoted(text), follows=origin, audience=audience)
