"""A game session's recap: each character's evening, and what happened."""

from bisect import insort
from datetime import datetime

import msgspec
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.log.events import (
    Ref,
)
from campaigns.log.visibility import SeenEvent, seen_data, seen_of_kind
from campaigns.masks import as_read
from rules.checks import Outcome
from sheets.core import labels
from sheets.core.queries import descriptions_in
from sheets.models import Fallout, GameSession
from sheets.resolution.events.checks import (
    CheckRolled,
    HelpOffered,
    HelpWithdrawn,
)
from sheets.resolution.events.harm import DamageGiven, FalloutTraded, SetByHand, StressGiven
from sheets.resolution.events.items import BondTested
from sheets.resolution.events.opponents import (
    FateChosen,
    NpcDamaged,
    NpcSetByHand,
    NpcsRested,
)
from sheets.resolution.events.recovery import (
    LaidLow,
    StressRemoved,
)
from sheets.sessions.events import SessionEnded, SessionStarted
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
        (by_hand.target.object, by_hand.target.id): value.after
        for _event, by_hand in seen_of_kind(events, SetByHand)
        for value in by_hand.values
        if value.field == "removed"
    }
    trades = {event.follows for event in events if event.kind == FalloutTraded.kind}
    tests = (seen_data(event) for event in events if event.seq in trades)
    traded = {
        ("fallout", test.fallout.id)
        for test in tests
        if isinstance(test, StressGiven | BondTested) and test.fallout
    }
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
        """What needs more than the event's own `moment`."""
        self._place, self._event = place, event
        match data := seen_data(event):
            case SessionStarted() | SessionEnded():
                for total in data.totals:
                    arc = self._arc(total.character)
                    if isinstance(data, SessionStarted) or arc.character.id not in self._revised:
                        arc.stress.append(Point(place, total.total))
            case CheckRolled():
                self._arc(data.character).outcomes[data.outcome] += 1
                self._tell_offers_taken_by(data)
            case HelpOffered():
                offer = line_for(event, place, data.moment())
                self._offers[data.helper.id, data.character.id] = offer
            case HelpWithdrawn():
                self._offers.pop((data.helper.id, data.character.id), None)
            case StressGiven():
                self._stress(data)
            case FalloutTraded():
                for fallout in filter(self._stands, data.fallout):
                    self._fallout(data.character, fallout)
            case BondTested(fallout=Ref() as fallout):
                self._bond_fallout(data, fallout)
            case StressRemoved():
                self._arc(data.character).stress.append(Point(place, data.total))
            case SetByHand():
                self._by_hand(data)
            case DamageGiven(wound=Ref() as wound):
                self._wound(data.character, wound)
            case DamageGiven(out=True):
                self._tell(_("%(name)s is out.") % {"name": data.character.name})
            case LaidLow():
                for character in data.characters:
                    self._arc(character).stress.append(Point(place, 0))
                    self._tell(_("%(name)s lays low.") % {"name": character.name})
            case NpcDamaged() | NpcSetByHand():
                self._npc_stands_or_falls(data.npc, out=data.out)
            case NpcsRested():
                for npc in data.npcs:
                    self._fallen.pop(npc.id, None)
                self._tell(data.moment())
            case FateChosen():
                self._tell(data.moment())
                # The fate says that it fell.
                if (fall := self._fallen.get(data.npc.id)) in self.moments:
                    self.moments.remove(fall)
            case _ if text := data.moment():
                self._tell(text)

    def _arc(self, character: Ref) -> Arc:
        blank = Arc(character, [], dict.fromkeys(Outcome, 0), [], [])
        return self.arcs.setdefault(character.id, blank)

    def _tell(self, text: str) -> None:
        self.moments.append(line_for(self._event, self._place, text))

    def _tell_offers_taken_by(self, check: CheckRolled) -> None:
        for helper in check.helpers:
            if offer := self._offers.pop((helper.character.id, check.character.id), None):
                insort(self.moments, offer, key=lambda line: line.seq)

    def _npc_stands_or_falls(self, npc: Ref, *, out: bool) -> None:
        if out and npc.id not in self._fallen:
            self._tell(_("%(name)s is out.") % {"name": npc.name})
            self._fallen[npc.id] = self.moments[-1]
        elif not out and npc.id in self._fallen:
            del self._fallen[npc.id]
            self._tell(_("%(name)s is back.") % {"name": npc.name})

    def _described(self, row: Ref) -> str:
        blank = _("not yet named") if row.object == "fallout" else _("not yet described")
        return self._descriptions.get((row.object, row.id)) or blank

    def _stands(self, row: Ref) -> bool:
        return (row.object, row.id) not in self._struck_off

    def _stress(self, stress: StressGiven) -> None:
        arc = self._arc(stress.character)
        if stress.fallout and self._stands(stress.fallout):
            arc.stress.append(Point(self._place, stress.tested_total or 0, "fallout"))
            self._fallout(stress.character, stress.fallout)
        arc.stress.append(Point(self._place, stress.total))

    def _by_hand(self, by_hand: SetByHand) -> None:
        character, target = by_hand.character, by_hand.target
        self._arc(character).stress.append(Point(self._place, by_hand.total))
        values = {value.field: value.after for value in by_hand.values}
        if "out" in values:
            message = _("%(name)s is out.") if values["out"] else _("%(name)s is back.")
            self._tell(message % {"name": character.name})
        if values.get("removed") is False:
            if target.object == "wound":
                self._wound(character, target)
            elif target.object == "fallout" and self._stands(target):
                self._fallout(character, target)

    def _fallout(self, character: Ref, fallout: Ref) -> None:
        arc = self._arc(character)
        label = labels.FALLOUT.get(self._severities.get(fallout.id, ""), _("Fallout"))
        text = f"{label}: {self._described(fallout)}"
        bond = self._bonds.get(fallout.id)
        if bond is None:
            arc.fallout.append(text)
        self._tell(f"{bond or arc.character.name} – {text}")

    def _bond_fallout(self, test: BondTested, fallout: Ref) -> None:
        if self._stands(fallout):
            severity = self._severities.get(fallout.id, test.severity)
            struck = msgspec.structs.replace(test, severity=severity).moment()
            self._tell(f"{struck} {self._descriptions.get(('fallout', fallout.id), '')}".strip())

    def _wound(self, character: Ref, wound: Ref) -> None:
        if not self._stands(wound):
            return
        arc, text = self._arc(character), self._described(wound)
        arc.wounds.append(text)
        arc.stress.append(Point(self._place, arc.stress[-1].total if arc.stress else 0, "wound"))
        message = _("%(name)s takes a severe wound: %(text)s")
        self._tell(message % {"name": arc.character.name, "text": text})
