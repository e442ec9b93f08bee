"""Starting a campaign, changing its settings, and its game sessions."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.founding import CampaignInput, SettingsInput, found_campaign
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play, playing, writing
from campaigns.errors import Conflict
from campaigns.facts import ref
from campaigns.inputs import EditInput, Flag, Input, Name, optional_name, validated
from campaigns.models import Campaign, Event, Member, User
from sheets.access import GAME_SESSION, characters_of
from sheets.actions.characters import lost_at
from sheets.actions.sample import add_sample
from sheets.facts import SessionEnded, SessionStarted, Total
from sheets.models import GameSession


class NewCampaignInput(CampaignInput):
    sample = Flag(default=False, help_text="Start with a sample party and hidden opponents.")


class CampaignEditInput(EditInput):
    name = Name(required=False)
    settings = SettingsInput(required=False)


class NewSessionInput(Input):
    name = optional_name()


class SessionInput(EditInput):
    name = Name()


def start_campaign(user: User, data: object) -> Member:
    values = validated(NewCampaignInput, data)
    with writing():
        seat = found_campaign(user, data)
        if values["sample"]:
            campaign = Campaign.objects.filter(pk=seat.campaign_id)
            with playing(campaign) as play, translation.override(values["language"]):
                play.member = seat
                add_sample(play)
    return seat


@action(on=CAMPAIGN, by=gm, takes=CampaignEditInput)
def edit_campaign(
    play: Play,
    campaign: Campaign,
    *,
    settings: dict[str, Any] | None = None,
    versions: dict[str, str] | None = None,
    **values: Any,
) -> Event:
    """Change the name or settings. Only `base_toughness` reaches back, into every maximum."""
    values |= settings or {}
    if step := values.get("base_toughness", campaign.base_toughness) - campaign.base_toughness:
        for character in campaign.characters.all():
            toughness = character.toughness
            lost = lost_at(toughness, toughness.maximum + step, out=character.out)
            play.edit(character, toughness_lost=lost)
    return play.record(save_fields(play, campaign, values, versions))


def _totals(play: Play) -> list[Total]:
    characters = characters_of(play.viewer).filter(absent=False).prefetch_related("tracks")
    return [Total(ref(character), character.stress.total) for character in characters]


@action(on=CAMPAIGN, by=gm, takes=NewSessionInput)
def start_session(play: Play, campaign: Campaign, *, name: str = "") -> Event:
    """Start a game session."""
    sessions = campaign.game_sessions
    if sessions.filter(last_seq=None).exists():
        raise Conflict(_("A session is already running."))
    name = name or _("Session %(number)s") % {"number": sessions.count() + 1}
    session = sessions.create(name=name, first_seq=play.next_seq)
    play.touch(session.subject)
    return play.record(SessionStarted(ref(session), _totals(play)))


@action(on=GAME_SESSION, by=gm)
def end_session(play: Play, session: GameSession) -> Event:
    """End a game session."""
    if session.last_seq is not None:
        raise Conflict(_("That session has already ended."))
    play.edit(session, last_seq=play.next_seq)
    return play.record(SessionEnded(ref(session), _totals(play)))


@action(on=GAME_SESSION, by=gm, takes=SessionInput)
def rename_session(
    play: Play, session: GameSession, *, name: str, versions: dict[str, str] | None = None
) -> Event:
    """Rename a game session."""
    return play.record(save_fields(play, session, {"name": name}, versions))
