"""Opening and closing the things that wait for somebody."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.log.events import (
    data_of,
)
from campaigns.models import Event
from sheets.core.conflicts import already_answered
from sheets.core.events import Involved
from sheets.models import Character, Npc, Prompt, PromptKind


def open_prompt(
    play: Play, kind: PromptKind, character: Character | None = None, npc: Npc | None = None
) -> Prompt:
    """A prompt whose origin is the event that will be recorded next."""
    return play.add(
        Prompt(
            campaign=play.campaign, kind=kind, character=character, npc=npc, origin=play.next_seq
        )
    )


def close_prompt(play: Play, prompt: Prompt, kind: str) -> Event:
    """Close a prompt of this kind, once. Returns its origin."""
    if prompt.kind != kind:
        raise Conflict(_("That waits for a different kind of answer."))
    if prompt.removed:
        raise already_answered(play.viewer, prompt)
    play.save_undoable(prompt, removed=True)
    return play.event(prompt.origin)


def close_all(play: Play, prompts: Iterable[Prompt]) -> None:
    for prompt in prompts:
        play.save_undoable(prompt, removed=True)


def close_those_against(play: Play, npc: Npc) -> None:
    """Attacks on an NPC, and requests for checks against it, end when it leaves the fight."""
    waiting = play.campaign.prompts.filter(removed=False)
    requests = origins_of_open(play, waiting.filter(kind=PromptKind.ROLL_REQUEST))
    against = [e.seq for e in requests if (foe := data_of(e, Involved).npc) and foe.id == npc.pk]
    attacks = Q(kind=PromptKind.ATTACK, npc=npc)
    close_all(play, waiting.filter(attacks | Q(kind=PromptKind.ROLL_REQUEST, origin__in=against)))


def origins_of_open(play: Play, prompts: QuerySet[Prompt]) -> list[Event]:
    origins = prompts.filter(removed=False).values("origin")
    return list(play.campaign.events.filter(seq__in=origins))
