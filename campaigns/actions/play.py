"""One locked write to a campaign: the changes it makes, and the events that record them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from random import SystemRandom
from typing import Any, TypeVar

import msgspec
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from campaigns.access import Viewer
from campaigns.actions.transactions import writing
from campaigns.errors import NotFound
from campaigns.hook import Hook
from campaigns.live.notify import event_committed
from campaigns.log.events import Change, EventData, refs_in
from campaigns.models import Audience, Campaign, Event, Member
from rules.dice import Dice, RandomDice, TypedDice

M = TypeVar("M", bound=Model)

# Every action runs it, and Django takes far longer to build it than to run it.
_NUMBER = f"UPDATE {Campaign._meta.db_table} SET last_seq = %s WHERE id = %s"

# Each is told of every event that has just been stored, in the same write.
event_stored: Hook[Callable[[Event], None]] = Hook()


def _subjects(subjects: Iterable[str]) -> str:
    return f" {' '.join(sorted(subjects))} "


class Play:
    """Rows that it changes have a `subject`: the thing on screen that they are part of."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.member: Member | None = None
        self.dice: Dice = RandomDice(SystemRandom())
        self.events: list[Event] = []
        self._changes: list[Change] = []
        self._touched: set[str] = set()

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.campaign, self.member)

    @property
    def player(self) -> Member | None:
        """None for a GM, so that what they make does not follow them out of office."""
        return None if self.viewer.is_gm else self.member

    @property
    def next_seq(self) -> int:
        return self.campaign.last_seq + len(self.events) + 1

    def event(self, seq: int) -> Event:
        """Also finds one that this write has recorded, and not yet stored."""
        unstored = (event for event in self.events if event.seq == seq)
        return next(unstored, None) or self.campaign.events.get(seq=seq)

    @contextmanager
    def without_dice(self) -> Iterator[None]:
        """For steps that roll nothing, before or after one that uses the request's dice."""
        dice, self.dice = self.dice, TypedDice([])
        yield
        self.dice = dice

    def touch(self, subject: str) -> None:
        self._touched.add(subject)

    def save_final(self, row: Any, **values: Any) -> None:
        """Save values that undo leaves alone."""
        for field, value in values.items():
            setattr(row, field, value)
        row.save(update_fields=values)
        self.touch(row.subject)

    def note(self, row: Any, **values: Any) -> dict[str, Any]:
        """Put values that are about to be saved into the event. Returns those that differ."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        for field, value in changed.items():
            before, most = getattr(row, field), getattr(row, f"most_{field}", None)
            self._changes.append(Change(row._meta.model_name, row.pk, field, before, value, most))
        return changed

    def save_undoable(self, row: Any, **values: Any) -> None:
        """Save values, and note for undo what they were."""
        if changed := self.note(row, **values):
            self.save_final(row, **changed)

    def add(self, row: M) -> M:
        """Save a new row, which undo marks as `removed`."""
        row.save()
        self._changes.append(Change(str(row._meta.model_name), row.pk, "removed", True, False))
        self.touch(row.subject)  # type: ignore[attr-defined]
        return row

    def record(
        self,
        happened: EventData,
        *,
        audience: Audience = Audience.ALL,
        follows: Event | None = None,
        insider_id: int | None = None,
    ) -> Event:
        """Append the event for everything changed and rolled since the last one."""
        data = msgspec.to_builtins(happened)
        named = {f"{found['object']}:{found['id']}" for found in refs_in(data)}
        event = Event(
            campaign=self.campaign,
            seq=self.next_seq,
            kind=happened.kind,
            topic=happened.topic or "",
            actor=None if happened.is_anonymous else self.member,
            audience=audience,
            insider_id=follows.insider_id if follows else insider_id,
            follows=follows.seq if follows else None,
            entry=follows.entry if follows else self.next_seq,
            data=data,
            rolled=msgspec.to_builtins(self.dice.rolled),
            changes=msgspec.to_builtins(self._changes),
            about=_subjects(named | self._touched),
            touched=_subjects(self._touched),
        )
        self.dice.finish()
        self.events.append(event)
        self._changes, self._touched = [], set()
        return event


@contextmanager
def playing_locked(lock: Callable[[], Iterable[Campaign]]) -> Iterator[Play]:
    """Play the campaign that `lock` selects for update. At the end, store and announce events."""
    with writing():
        campaign = next(iter(lock()), None)
        if campaign is None:
            raise NotFound
        play = Play(campaign)
        yield play
        if play.events:
            for event in play.events:
                event.save()
                for follow in event_stored:
                    follow(event)
            campaign.last_seq = play.events[-1].seq
            with connection.cursor() as cursor:
                cursor.execute(_NUMBER, [campaign.last_seq, campaign.pk])
            transaction.on_commit(lambda: event_committed(campaign.pk, campaign.last_seq))


def playing(campaigns: QuerySet[Campaign]) -> AbstractContextManager[Play]:
    """Lock and play the one campaign that matches."""
    return playing_locked(campaigns.select_for_update)
