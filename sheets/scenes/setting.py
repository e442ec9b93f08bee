"""Changing the present scene's name, place and people, and telling each change to its audience."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.log.events import ref
from campaigns.models import Audience, Event
from sheets.journal.audience import readers_of, record_for
from sheets.journal.models import Page
from sheets.scenes.events import SceneChanged
from sheets.scenes.models import PresentScene, ScenePage

# The players who may know of a change, or None for everybody.
Circle = frozenset[int] | None
_GMS_ONLY: Circle = frozenset()


@dataclass
class _Step:
    """The changes that one circle may know of."""

    name: str | None = None
    going: list[ScenePage] = field(default_factory=list)
    coming: list[ScenePage] = field(default_factory=list)


class Setting:
    """Collects changes, which `record` then writes, or `begin` and `announce`."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._present = PresentScene.objects.filter(campaign=play.campaign).first()
        self._steps: dict[Circle, _Step] = defaultdict(_Step)

    @property
    def scene_id(self) -> int | None:
        """The preparation that the present scene began from."""
        return self._present.scene_id if self._present else None

    @cached_property
    def _rows(self) -> list[ScenePage]:
        rows = ScenePage.objects.filter(present__campaign=self._play.campaign, removed=False)
        return list(rows.exclude(page=None).select_related("page"))

    @property
    def people(self) -> list[Page]:
        return [row.page for row in self._rows if row.page and not row.is_place]

    def _step_for(self, page: Page | None) -> _Step:
        readers = readers_of(page) if page else set()
        return self._steps[None if readers is None else frozenset(readers)]

    def rename(self, name: str) -> None:
        if name != (self._present.name if self._present else ""):
            self._steps[None].name = name

    def move_to(self, place: Page | None) -> None:
        places = [row for row in self._rows if row.is_place]
        for row in places:
            if row.page != place:
                self._step_for(row.page).going.append(row)
        if place and all(row.page != place for row in places):
            self._step_for(place).coming.append(ScenePage(page=place, is_place=True))

    def move_people(self, enter: list[Page], leave: Iterable[int]) -> None:
        """Whoever is named in both stays."""
        leaving, there = set(leave) - {page.pk for page in enter}, self.people
        coming = [page for page in enter if page not in there]
        staying = [page for page in there if page.pk not in leaving and not page.removed]
        if coming and len(staying) + len(coming) > limits.SCENE_PEOPLE:
            message = _("A scene holds at most %(limit)s people.")
            raise Invalid("enter", message % {"limit": limits.SCENE_PEOPLE})
        for row in self._rows:
            if row.page_id in leaving and not row.is_place:
                self._step_for(row.page).going.append(row)
        for page in coming:
            self._step_for(page).coming.append(ScenePage(page=page))

    def record(self) -> Event | None:
        """Returns the first event, or None if nothing has changed.

        An entry has one circle, and GMs may read more in it. So beside a public change, only they
        are told of the rest, and one undo takes back all of it.
        """
        first, for_gms = None, _Step()
        for circle, step in self._steps.items():
            if circle == _GMS_ONLY or (circle is not None and None in self._steps):
                for_gms.going += step.going
                for_gms.coming += step.coming
            else:
                self._write(step)
                told = record_for(self._play, _told(step), circle)
                first = first or told
        if for_gms.going or for_gms.coming:
            self._write(for_gms)
            told = self._play.record(_told(for_gms), audience=Audience.GM, follows=first)
            first = first or told
        return first

    def begin(self, name: str, scene_id: int | None) -> None:
        """Writes all that a scene's start does not announce, as part of the next event."""
        if name or (self._present and not self._present.removed):
            present = self._save(name=name, scene_id=scene_id)
            if scene_id:
                # A prepared one sets all of it, and so builds on a start that had set the same.
                self._play.touch(present.subject)
        public = self._steps.pop(None, _Step())
        for step in (_Step(going=public.going), *self._steps.values()):
            self._write(step)
        self._steps = {None: _Step(coming=public.coming)} if public.coming else {}

    def announce(self, began: Event) -> None:
        """After `begin`: the place and the people that everybody sees."""
        for step in self._steps.values():
            self._write(step)
            self._play.record(_told(step), follows=began)

    def _save(self, **values: Any) -> PresentScene:
        if self._present is None:
            self._present = self._play.add(PresentScene(campaign=self._play.campaign))
        self._play.save_undoable(self._present, removed=False, **values)
        return self._present

    def _write(self, step: _Step) -> None:
        if step.name is not None:
            self._save(name=step.name)
        for row in step.going:
            self._play.save_undoable(row, removed=True)
        for row in step.coming:
            row.present = self._save()
            self._play.add(row)


def _told(step: _Step) -> SceneChanged:
    def refs(rows: list[ScenePage], *, is_place: bool) -> list[Any]:
        return [ref(row.page) for row in rows if row.page and row.is_place == is_place]

    return SceneChanged(
        name=step.name,
        place=next(iter(refs(step.coming, is_place=True)), None),
        former_place=next(iter(refs(step.going, is_place=True)), None),
        entered=refs(step.coming, is_place=False),
        left=refs(step.going, is_place=False),
    )
