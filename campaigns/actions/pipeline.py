"""The one write path: lock, check the right, spot a repeat, validate, act, record."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import throttle
from campaigns.access import Path, Right, Target, Viewer
from campaigns.actions.play import Play, playing_locked
from campaigns.compiled import compiled_once
from campaigns.errors import Invalid, NotFound
from campaigns.hook import Hook
from campaigns.inputs import Input, validated
from campaigns.log.events import KINDS
from campaigns.models import Campaign, Event, Member, User
from rules.dice import (
    Dice,
    FacesError,
    ImpossibleFace,
    Purpose,
    TooFewFaces,
    TooManyFaces,
    TypedDice,
)

_ANONYMOUS_KEY_SECONDS = 600


@compiled_once
def _seats(campaign_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id, user=user_id)


@compiled_once
def _events_with_key(campaign_id: int, request_key: str) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, request_key=request_key)


def _remember(event: Event, request_key: str) -> None:
    """The key tells its sender to whoever guesses it, so an anonymous one stays in memory."""
    if KINDS[event.kind].is_anonymous:
        cache.set(request_key, {"seq": event.seq, "kind": event.kind}, _ANONYMOUS_KEY_SECONDS)
    else:
        event.request_key = request_key


def _recall(campaign: Campaign, request_key: str) -> Event | None:
    if anonymous := cache.get(request_key):
        return campaign.events.filter(**anonymous).first()
    return next(iter(_events_with_key(campaign.pk, request_key)), None)


@dataclass(frozen=True)
class Done:
    viewer: Viewer
    event: Event


Watcher = Callable[[Play, Any], AbstractContextManager[None]]


@dataclass(frozen=True)
class Action:
    """`perform` takes the Play, the target and the validated input, and records an event.

    A feature above this one adds to `watchers` what it does around `perform`, in the same write.
    """

    perform: Callable[..., Event]
    target: Target[Any]
    right: Right
    takes: type[Input]
    watchers: Hook[Watcher] = field(default_factory=Hook, compare=False)

    @property
    def name(self) -> str:
        return self.perform.__name__

    def __call__(
        self,
        user: User,
        data: object = None,
        *,
        key: str | None = None,
        dice: Dice | None = None,
        **path: int,
    ) -> Done:
        try:
            return self._act(user, {} if data is None else data, key, dice, path)
        except NotFound:
            # The first request may have deleted the row through which the campaign is found.
            if done := self.earlier_result(user, path, key):
                return done
            raise

    def perform_watched(self, play: Play, target: Any, /, **values: Any) -> Event:
        """`perform`, within its watchers."""
        with ExitStack() as watching:
            for watcher in self.watchers:
                watching.enter_context(watcher(play, target))
            return self.perform(play, target, **values)

    def earlier_result(self, user: User, path: Path, key: str | None) -> Done | None:
        """What this user's request with this key has done, in any of their campaigns."""
        for member in user.seats.select_related("campaign") if key else ():
            if done := self._repeat(Viewer(member.campaign, member), path, key):
                return done
        return None

    def _act(
        self, user: User, data: object, key: str | None, dice: Dice | None, path: Path
    ) -> Done:
        values = self._validate_ahead(user, path, data) if self.takes.is_slow else None
        with playing_locked(lambda: self._lock_campaign(user.pk, path["id"])) as play:
            # Read under the lock: the seat may have been taken away while this request waited.
            play.member = next(iter(_seats(play.campaign.pk, user.pk)), None)
            if play.member is None:
                raise NotFound
            play.member.campaign = play.campaign
            throttle.count_action(play.member.pk)
            if done := self._repeat(play.viewer, path, key):
                return done
            target = self.target.get(play.viewer, path)
            self.right(play.viewer, target)
            if values is None:
                values = validated(self.takes, data)
            faces = values.pop("faces", None)
            play.dice = TypedDice(faces) if faces is not None else dice or play.dice
            try:
                event = self.perform_watched(play, target, **values)
            except FacesError as error:
                raise Invalid("faces", _explain(error)) from error
            if key:
                _remember(event, self._request_key(play.viewer, path, key))
            return Done(play.viewer, event)

    @cached_property
    def _lock_campaign(self) -> Callable[..., list[Campaign]]:
        def campaign_of(user_id: int, row_id: int) -> QuerySet[Campaign]:
            seat = self.target.seat_of(user_id, {"id": row_id})
            return Campaign.objects.filter(pk=Subquery(seat.values("campaign"))).select_for_update()

        return compiled_once(campaign_of)

    def _validate_ahead(self, user: User, path: Path, data: object) -> dict[str, Any]:
        viewer = self.target.viewer(user, path)
        target = self.target.get(viewer, path)
        self.right(viewer, target)
        return self.takes.for_target(validated(self.takes, data), viewer, target)

    def _repeat(self, viewer: Viewer, path: Path, key: str | None) -> Done | None:
        earlier = _recall(viewer.campaign, self._request_key(viewer, path, key)) if key else None
        return Done(viewer, earlier) if earlier else None

    def _request_key(self, viewer: Viewer, path: Path, key: str) -> str:
        request = repr((viewer.member_id, self.name, sorted(path.items()), key))
        return hashlib.sha256(request.encode()).hexdigest()[:32]


def action(
    *, on: Target[Any], by: Right, takes: type[Input] = Input
) -> Callable[[Callable[..., Event]], Action]:
    return lambda perform: Action(perform, on, by, takes)


def _explain(error: FacesError) -> str:
    if isinstance(error, ImpossibleFace):
        return _("A d%(sides)s cannot show %(face)s.") % vars(error)
    if isinstance(error, TooManyFaces):
        if not error.needed:
            return _("No die is rolled here. Leave the box for real dice empty.")
        return ngettext(
            "Too many dice: only %(needed)s is rolled here.",
            "Too many dice: only %(needed)s are rolled here.",
            error.needed,
        ) % vars(error)
    assert isinstance(error, TooFewFaces)
    messages = {
        Purpose.MALUS: _("Too few dice: the d%(sides)s for a wound’s malus is missing."),
        Purpose.FALLOUT: _("Too few dice: the d%(sides)s for the fallout test is missing."),
    }
    return messages.get(error.purpose, _("Too few dice: a d%(sides)s is missing.")) % vars(error)
