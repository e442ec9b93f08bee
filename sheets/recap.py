"""A game session's story, read as the table screen would see it, so that it is safe to share."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.access import SeenEvent, Viewer
from campaigns.facts import Ref
from campaigns.queries import events_after
from rules.checks import Outcome
from sheets import words
from sheets.models import GameSession
from sheets.queries import descriptions_in


class SeenSession(msgspec.Struct):
    id: int
    name: str
    started_at: datetime
    first_seq: int
    last_seq: int | None


class Point(msgspec.Struct):
    """A character's total stress after an event. `mark` is `fallout`, `wound` or empty."""

    seq: int
    total: int
    mark: str = ""


class Arc(msgspec.Struct):
    """One character's evening."""

    character: Ref
    stress: list[Point]
    outcomes: dict[Outcome, int]
    fallout: list[str]
    wounds: list[str]

    @property
    def peak(self) -> int:
        return max((point.total for point in self.stress), default=0)


class Moment(msgspec.Struct):
    seq: int
    text: str


class Recap(msgspec.Struct):
    session: SeenSession
    arcs: list[Arc]
    moments: list[Moment]


def see_session(session: GameSession) -> SeenSession:
    return SeenSession(
        session.pk, session.name, session.started_at, session.first_seq, session.last_seq
    )


def _public_events(session: GameSession) -> Iterator[SeenEvent]:
    campaign, after = session.campaign, session.first_seq - 1
    last = min(session.last_seq or campaign.last_seq, campaign.last_seq)
    while after < last:
        batch = events_after(campaign, after)
        yield from (e for e in batch.seen_by(Viewer(campaign)) if e.seq <= last and not e.undone)
        after = batch.last_seq


def recap_of(session: GameSession) -> Recap:
    events = list(_public_events(session))
    story = _Story(descriptions_in(event.data for event in events), _corrections_in(events))
    for event in events:
        story.read(event)
    return Recap(see_session(session), list(story.arcs.values()), story.moments)


def _corrections_in(events: list[SeenEvent]) -> dict[tuple[str, int, str], Any]:
    """For a row and a field, the last value that it was given by hand."""
    return {
        (event.data["target"]["object"], event.data["target"]["id"], value["field"]): value["after"]
        for event in events
        if event.kind == "by_hand"
        for value in event.data["values"]
    }


class _Story:
    def __init__(
        self, descriptions: dict[tuple[str, int], str], corrections: dict[tuple[str, int, str], Any]
    ) -> None:
        self.arcs: dict[int, Arc] = {}
        self.moments: list[Moment] = []
        self._descriptions, self._corrections = descriptions, corrections

    def read(self, event: SeenEvent) -> None:
        data = event.data
        match event.kind:
            case "session_started" | "session_ended":
                for total in data["totals"]:
                    self._arc(total["character"]).stress.append(Point(event.seq, total["total"]))
            case "check":
                self._arc(data["character"]).outcomes[Outcome(data["outcome"])] += 1
            case "stress":
                self._stress(event)
            case "stress_removed":
                self._arc(data["character"]).stress.append(Point(event.seq, data["total"]))
            case "by_hand":
                self._by_hand(event)
            case "damage" if data["wound"]:
                self._wound(event, data["wound"])
            case "damage" if data["out"]:
                self._tell(event, _("%(name)s is out."), name=data["character"]["name"])
            case "laid_low":
                for character in data["characters"]:
                    self._arc(character).stress.append(Point(event.seq, 0))
                    self._tell(event, _("%(name)s lays low."), name=character["name"])
            case "world_noted":
                self._tell(event, _("Meanwhile: %(text)s"), text=data["text"])
            case "brought_back":
                self._tell(event, _("%(name)s is back."), name=data["character"]["name"])
            case "npc_wound":
                message = _("%(name)s takes a severe wound: %(text)s")
                text = data["description"] or _("not yet described")
                self._tell(event, message, name=data["npc"]["name"], text=text)
            case "fate":
                text = words.fate(data["fate"], data["words"])
                message = _("The fate of %(name)s: %(text)s")
                self._tell(event, message, name=data["npc"]["name"], text=text)

    def _arc(self, character: dict[str, object]) -> Arc:
        who = msgspec.convert(character, Ref)
        blank = Arc(who, [], dict.fromkeys(Outcome, 0), [], [])
        return self.arcs.setdefault(who.id, blank)

    def _tell(self, event: SeenEvent, message: str, **values: str) -> None:
        self.moments.append(Moment(event.seq, message % values))

    def _described(self, row: dict[str, Any]) -> str:
        blank = _("not yet named") if row["object"] == "fallout" else _("not yet described")
        return self._descriptions.get((row["object"], row["id"])) or blank

    def _corrected(self, row: dict[str, Any], field: str) -> Any:
        return self._corrections.get((row["object"], row["id"], field))

    def _stress(self, event: SeenEvent) -> None:
        data = event.data
        arc = self._arc(data["character"])
        if data["fallout"] and not self._corrected(data["fallout"], "removed"):
            arc.stress.append(Point(event.seq, data["tested_total"], "fallout"))
            label = words.FALLOUT[self._corrected(data["fallout"], "severity") or data["severity"]]
            self._fallout(event, f"{label}: {self._described(data['fallout'])}")
        arc.stress.append(Point(event.seq, data["total"]))

    def _by_hand(self, event: SeenEvent) -> None:
        data, target = event.data, event.data["target"]
        self._arc(data["character"]).stress.append(Point(event.seq, data["total"]))
        values = {value["field"]: value["after"] for value in data["values"]}
        if "out" in values:
            message = _("%(name)s is out.") if values["out"] else _("%(name)s is back.")
            self._tell(event, message, name=data["character"]["name"])
        if values.get("removed") is False:
            if target["object"] == "wound":
                self._wound(event, target)
            elif not self._corrected(target, "removed"):
                self._fallout(event, self._described(target))

    def _fallout(self, event: SeenEvent, text: str) -> None:
        arc = self._arc(event.data["character"])
        arc.fallout.append(text)
        self._tell(event, "%(name)s – %(text)s", name=arc.character.name, text=text)

    def _wound(self, event: SeenEvent, wound: dict[str, Any]) -> None:
        if self._corrected(wound, "removed"):
            return
        arc, text = self._arc(event.data["character"]), self._described(wound)
        arc.wounds.append(text)
        arc.stress.append(Point(event.seq, arc.stress[-1].total if arc.stress else 0, "wound"))
        message = _("%(name)s takes a severe wound: %(text)s")
        self._tell(event, message, name=arc.character.name, text=text)
