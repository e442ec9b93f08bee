"""Turning down something that waits."""

from campaigns.access import Viewer, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.log.events import ref
from campaigns.models import Audience, Event
from sheets.core.access import PROMPT, owner
from sheets.core.events import Dismissed
from sheets.core.prompts import close_prompt
from sheets.models import Prompt, PromptKind


def _may_dismiss(viewer: Viewer, prompt: Prompt) -> None:
    if prompt.kind in (PromptKind.ASK, PromptKind.ATTACK):
        owner(viewer, prompt)
    else:
        gm(viewer)


@action(on=PROMPT, by=_may_dismiss)
def dismiss_prompt(play: Play, prompt: Prompt) -> Event:
    """Waive a cost, or turn down or withdraw whatever else waits."""
    origin = close_prompt(play, prompt, prompt.kind)
    happened = Dismissed(prompt.kind, ref(prompt.character) if prompt.character else None)
    audience = Audience.GM if prompt.kind == PromptKind.WORLD_NOTE else Audience(origin.audience)
    return play.record(happened, follows=origin, audience=audience)
