"""Which posts between two sessions are story, and which are only talk."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby

from campaigns.access import Viewer
from campaigns.log.events import Chat, RoleChanged, of_kind
from campaigns.log.visibility import SeenEvent, seen_data
from campaigns.models import Campaign, Role
from sheets.chat.drawing import post_as_words
from sheets.resolution.events.checks import CheckRolled, RollRequested

CHECKS = (RollRequested.kind, CheckRolled.kind)
_Placed = tuple[int, SeenEvent]
_PLAY, _BY_A_GM, _TALK = "play", "by a GM", "talk"


class PostSorter:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _roles(self) -> list[tuple[int, int, str]]:
        """Since which event each member had which role. All but the founder join as players."""
        founder = self._campaign.members.values_list("pk", flat=True)[0]
        changes = of_kind(self._campaign.events.filter(kind=RoleChanged.kind), RoleChanged)
        return sorted(
            [(0, founder, Role.GM), *((e.seq, to.member.id, to.role) for e, to in changes)]
        )

    def _manner(self, placed: _Placed) -> str:
        _place, event = placed
        if event.kind in CHECKS or (post := seen_data(event, Chat)).speaker or post.is_deed:
            return _PLAY
        writer = event.actor and event.actor.id
        roles = [
            role for since, member, role in self._roles if member == writer and since < event.seq
        ]
        return _BY_A_GM if roles[-1:] == [Role.GM] else _TALK

    def story_in(self, events: Iterable[_Placed]) -> Iterator[_Placed]:
        """Posts in character, deeds, and what a GM writes next to one of these or to a check."""
        # So that every reader is told the same posts.
        public = (each for each in events if not each[1].secret)
        turns = (each for each in public if each[1].kind in (Chat.kind, *CHECKS))
        runs = [(manner, list(run)) for manner, run in groupby(turns, self._manner)]
        for at, (manner, run) in enumerate(runs):
            around = {each for each, _run in runs[max(0, at - 1) : at + 2]}
            if manner != _TALK and _PLAY in around:
                yield from (each for each in run if each[1].kind == Chat.kind)


def as_told(viewer: Viewer, event: SeenEvent) -> str:
    """A GM who speaks as nobody is the narrator, and has no name."""
    post = seen_data(event, Chat)
    words, teller = post_as_words(viewer, post.text), post.speaker or event.actor
    if teller and post.is_deed:
        return f"{teller.name} {words}"
    return f"{post.speaker.name}: {words}" if post.speaker else words
