"""A game session's recap: each character's evening, and what happened."""

from bisect import insort
from datetime import datetime
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.log.events import KINDS, Ref
from campaigns.log.visibility import SeenEvent
from campaigns.masks import as_read
from rules.checks import Outcome
from sheets.core import labels
from sheets.core.queries import descriptions_in
from sheets.models import Fallout, GameSession
from sheets.sessions.recap_events import SessionEvents, events_of
from sheets.sessions.story import StoryLine, line_for, story_of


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
    """`story` is the `moments` together with scenes, NPCs met, pages shown and starred entries.

    `prep` is for GMs only.
    """

    session: SeenSession
    arcs: list[Arc]
    moments: list[Moment]
    story: list[StoryLine] = []
    summary: str = ""
    prep: str | msgspec.UnsetType = msgspec.UNSET


def see_session(session: GameSession) -> SeenSession:
    return SeenSession(
        session.pk, session.name, session.started_at, session.first_seq, session.last_seq
    )


def recap_of(session: GameSession, viewer: Viewer | None = None) -> Recap:
    """Without a viewer it is read as the table screen would see it, and is safe to share."""
    viewer = viewer or Viewer(session.campaign)
    events = events_of(session, viewer)
    story = _Story(session, events)
    for place, event in events.told:
        story.read(place, event)
    deleted = set(session.campaign.characters.filter(removed=True).values_list("pk", flat=True))
    arcs = [arc for arc in story.arcs.values() if arc.character.id not in deleted]
    moments = [Moment(line.seq, line.text) for line in story.moments]
    lines = story_of(viewer, events, story.moments)
    return Recap(see_session(session), arcs, moments, lines, as_read(viewer, session, "summary"))


def _struck_off(events: list[SeenEvent]) -> set[tuple[str, int]]:
    """The fallout and wounds that the GM has taken off a sheet by hand, or traded for others."""
    last_word = {
        (event.data["target"]["object"], event.data["target"]["id"]): value["after"]
        for event in events
        if event.kind == "by_hand"
        for value in event.data["values"]
        if value["field"] == "removed"
    }
    trades = {event.follows for event in events if event.kind == "fallout_traded"}
    traded = {("fallout", event.data["fallout"]["id"]) for event in events if event.seq in trades}
    return traded | {row for row, removed in last_word.items() if removed}


class _Story:
    def __init__(self, session: GameSession, events: SessionEvents) -> None:
        self.arcs: dict[int, Arc] = {}
        self.moments: list[StoryLine] = []
        told = [event for _place, event in events.told]
        self._descriptions = descriptions_in(event.data for event in told)
        self._struck_off = _struck_off(told + events.afterwards)
        self._revised = events.revised
        fallout = Fallout.objects.filter(character__campaign=session.campaign)
        self._severities = dict(fallout.values_list("pk", "severity"))
        self._bonds = dict(fallout.exclude(bond=None).values_list("pk", "bond__name"))
        # For each NPC that is out, the moment that tells of it.
        self._fallen: dict[int, StoryLine] = {}
        # By helper and helped. An offer is told once a check that stands has taken it up.
        self._offers: dict[tuple[int, int], StoryLine] = {}
        self._place = 0

    def read(self, place: int, event: SeenEvent) -> None:
        self._place, self._event, data = place, event, event.data
        match event.kind:
            case "session_started" | "session_ended":
                for total in data["totals"]:
                    arc = self._arc(total["character"])
                    if event.kind == "session_started" or arc.character.id not in self._revised:
                        arc.stress.append(Point(self._place, total["total"]))
            case "check":
                self._arc(data["character"]).outcomes[Outcome(data["outcome"])] += 1
                self._tell_offers_taken_by(data)
            case "help_offered":
                offer = line_for(event, place, KINDS[event.kind].moment(data))
                self._offers[data["helper"]["id"], data["character"]["id"]] = offer
            case "help_withdrawn":
                self._offers.pop((data["helper"]["id"], data["character"]["id"]), None)
            case "stress":
                self._stress(event)
            case "fallout_traded":
                for fallout in filter(self._stands, data["fallout"]):
                    self._fallout(event, fallout)
            case "bond_test" if data["fallout"]:
                self._bond_fallout(event, data["fallout"])
            case "stress_removed":
                self._arc(data["character"]).stress.append(Point(self._place, data["total"]))
            case "by_hand":
                self._by_hand(event)
            case "damage" if data["wound"]:
                self._wound(event, data["wound"])
            case "damage" if data["out"]:
                self._tell(_("%(name)s is out."), name=data["character"]["name"])
            case "laid_low":
                for character in data["characters"]:
                    self._arc(character).stress.append(Point(self._place, 0))
                    self._tell(_("%(name)s lays low."), name=character["name"])
            case "world_noted":
                self._tell(_("Meanwhile: %(text)s"), text=data["text"])
            case "brought_back":
                self._tell(_("%(name)s is back."), name=data["character"]["name"])
            case "npc_wound":
                message = _("%(name)s takes a severe wound: %(text)s")
                text = data["description"] or _("not yet described")
                self._tell(message, name=data["npc"]["name"], text=text)
            case "companion_damage" if not data["toughness"]:
                self._tell(_("%(name)s is out."), name=data["companion"]["name"])
            case "npc_damage" | "npc_by_hand":
                self._npc_stands_or_falls(data["npc"], out=data["out"])
            case "npcs_rested":
                for npc in data["npcs"]:
                    self._fallen.pop(npc["id"], None)
                self.moments.append(line_for(event, place, KINDS[event.kind].moment(data)))
            case "fate":
                text = labels.fate(data["fate"], data["words"])
                self._tell(_("The fate of %(name)s: %(text)s"), name=data["npc"]["name"], text=text)
                # The fate says that it fell.
                if (fall := self._fallen.get(data["npc"]["id"])) in self.moments:
                    self.moments.remove(fall)
            case kind if text := KINDS[kind].moment(data):
                self.moments.append(line_for(event, place, text))

    def _arc(self, character: dict[str, object]) -> Arc:
        who = msgspec.convert(character, Ref)
        blank = Arc(who, [], dict.fromkeys(Outcome, 0), [], [])
        return self.arcs.setdefault(who.id, blank)

    def _tell(self, message: str, **values: str) -> None:
        self.moments.append(line_for(self._event, self._place, message % values))

    def _tell_offers_taken_by(self, check: dict[str, Any]) -> None:
        for helper in check.get("helpers", ()):
            pair = helper["character"]["id"], check["character"]["id"]
            if offer := self._offers.pop(pair, None):
                insort(self.moments, offer, key=lambda line: line.seq)

    def _npc_stands_or_falls(self, npc: dict[str, Any], *, out: bool) -> None:
        if out and npc["id"] not in self._fallen:
            self._tell(_("%(name)s is out."), name=npc["name"])
            self._fallen[npc["id"]] = self.moments[-1]
        elif not out and npc["id"] in self._fallen:
            del self._fallen[npc["id"]]
            self._tell(_("%(name)s is back."), name=npc["name"])

    def _described(self, row: dict[str, Any]) -> str:
        blank = _("not yet named") if row["object"] == "fallout" else _("not yet described")
        return self._descriptions.get((row["object"], row["id"])) or blank

    def _stands(self, row: dict[str, Any]) -> bool:
        return (row["object"], row["id"]) not in self._struck_off

    def _stress(self, event: SeenEvent) -> None:
        data = event.data
        arc = self._arc(data["character"])
        if data["fallout"] and self._stands(data["fallout"]):
            arc.stress.append(Point(self._place, data["tested_total"], "fallout"))
            self._fallout(event, data["fallout"])
        arc.stress.append(Point(self._place, data["total"]))

    def _by_hand(self, event: SeenEvent) -> None:
        data, target = event.data, event.data["target"]
        self._arc(data["character"]).stress.append(Point(self._place, data["total"]))
        values = {value["field"]: value["after"] for value in data["values"]}
        if "out" in values:
            message = _("%(name)s is out.") if values["out"] else _("%(name)s is back.")
            self._tell(message, name=data["character"]["name"])
        if values.get("removed") is False:
            if target["object"] == "wound":
                self._wound(event, target)
            elif target["object"] == "fallout" and self._stands(target):
                self._fallout(event, target)

    def _fallout(self, event: SeenEvent, fallout: dict[str, Any]) -> None:
        arc = self._arc(event.data["character"])
        label = labels.FALLOUT.get(self._severities.get(fallout["id"], ""), _("Fallout"))
        text = f"{label}: {self._described(fallout)}"
        bond = self._bonds.get(fallout["id"])
        if bond is None:
            arc.fallout.append(text)
        self._tell("%(name)s – %(text)s", name=bond or arc.character.name, text=text)

    def _bond_fallout(self, event: SeenEvent, fallout: dict[str, Any]) -> None:
        if self._stands(fallout):
            severity = self._severities.get(fallout["id"], event.data["severity"])
            struck = KINDS[event.kind].moment(event.data | {"severity": severity})
            named = self._descriptions.get(("fallout", fallout["id"]), "")
            self.moments.append(line_for(event, self._place, f"{struck} {named}".strip()))

    def _wound(self, event: SeenEvent, wound: dict[str, Any]) -> None:
        if not self._stands(wound):
            return
        arc, text = self._arc(event.data["character"]), self._described(wound)
        arc.wounds.append(text)
        arc.stress.append(Point(self._place, arc.stress[-1].total if arc.stress else 0, "wound"))
        message = _("%(name)s takes a severe wound: %(text)s")
        self._tell(message, name=arc.character.name, text=text)
