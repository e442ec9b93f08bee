"""A game session's recap: each character's evening, and what happened."""

from bisect import insort
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.access import Viewer
from campaigns.log.events import KINDS, Chat, EventData, Ref, Undone
from campaigns.log.visibility import SeenEvent, seen_data, seen_of_kind
from campaigns.masks import as_read
from campaigns.models import Campaign
from campaigns.stored.values import LARGEST_NUMBER
from rules.checks import Outcome
from sheets.clocks.events import ClockPlaced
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
from sheets.sessions.events import SessionEnded, SessionReopened, SessionStarted, Starred
from sheets.sessions.filler import without_filler
from sheets.sessions.lines import SETTING, Narrator, StoryLine, line_for, listed
from sheets.sessions.posts import CHECKS
from sheets.sessions.recap_events import SessionEvents, events_of, events_of_all

# The kinds without a `moment` from which `_Evening` makes or unmakes one.
_READ = (DamageGiven, HelpWithdrawn, LaidLow, NpcDamaged, NpcSetByHand, SetByHand)
# SQLite refuses a query with a thousand alternatives.
_MOST_RANGES = 500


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
    """`story` is the `moments` together with scenes, NPCs met, pages shown and starred entries,
    less all filler, and then what was played after the session. `prep` is for GMs only.
    """

    session: SeenSession
    arcs: list[Arc]
    moments: list[Moment]
    story: list[StoryLine] = []
    summary: str = ""
    prep: str | msgspec.UnsetType = msgspec.UNSET

    def began_with(self, arc: Arc) -> int:
        return next((p.total for p in arc.stress if p.seq == self.session.first_seq), 0)

    def is_flat(self, arc: Arc) -> bool:
        """Whether the character's stress stayed as it was."""
        began_with = self.began_with(arc)
        return all(point.total == began_with for point in arc.stress)

    @property
    def eventful_arcs(self) -> list[Arc]:
        """Of the characters who did something, or to whom something was done."""
        return [
            arc
            for arc in self.arcs
            if any(arc.outcomes.values()) or arc.fallout or arc.wounds or not self.is_flat(arc)
        ]


def see_session(session: GameSession) -> SeenSession:
    return SeenSession(
        session.pk, session.name, session.started_at, session.first_seq, session.last_seq
    )


def recap_of(session: GameSession, viewer: Viewer | None = None) -> Recap:
    """Without a viewer it is read as the table screen would see it, and is safe to share."""
    viewer = viewer or Viewer(session.campaign)
    events = events_of(session, viewer)
    harm, narrator = _Harm(session.campaign, [events]), Narrator(viewer, [events])
    evening = _Evening(events, harm)
    deleted = set(session.campaign.characters.filter(removed=True).values_list("pk", flat=True))
    arcs = [arc for arc in evening.arcs.values() if arc.character.id not in deleted]
    moments = [Moment(line.seq, line.text) for line in evening.moments]
    story = evening.story(narrator) + _interlude(session, events, harm, narrator)
    return Recap(see_session(session), arcs, moments, story, as_read(viewer, session, "summary"))


def public_stories(campaign: Campaign, sessions: Sequence[GameSession]) -> list[list[StoryLine]]:
    """The `story` of each of a campaign's sessions, in as few queries as that of one."""
    viewer = Viewer(campaign)
    events = events_of_all(sessions, viewer, _may_tell_something() | _played_by_post(campaign))
    harm, narrator = _Harm(campaign, events), Narrator(viewer, events)
    return [
        _Evening(each, harm).story(narrator) + _interlude(session, each, harm, narrator)
        for session, each in zip(sessions, events, strict=True)
    ]


def story_since(viewer: Viewer, first_seq: int) -> list[StoryLine]:
    """From that event until now, told as if it had been one session."""
    stretch = GameSession(campaign=viewer.campaign, first_seq=first_seq)
    events = events_of_all([stretch], viewer, _may_tell_something() & Q(seq__gte=first_seq))
    return _Evening(events[0], _Harm(viewer.campaign, events)).story(Narrator(viewer, events))


def _interlude(
    session: GameSession, events: SessionEvents, harm: "_Harm", narrator: Narrator
) -> list[StoryLine]:
    """What was played after the session. A GM who only sets the next scene tells no story yet."""
    lines = _Evening(events.interlude, harm).story(narrator) if events.between else []
    setting = {kind.kind for kind in (*SETTING, ClockPlaced)}
    if not session.last_seq or all(line.kind in setting and not line.starred for line in lines):
        return []
    end = session.last_seq
    return [StoryLine(end, end, SessionEnded.kind, _("After the session"), secret=False), *lines]


def _may_tell_something() -> Q:
    """Most of a log is chat, edits and plain checks, which only a star brings into a recap."""
    kinds = [kind for kind in KINDS.values() if kind.moment is not EventData.moment]
    # An undo marks each entry through which a later correction leads back to its session.
    kinds += [*_READ, *SETTING, Starred, Undone]
    return (
        Q(kind__in=[kind.kind for kind in kinds])
        | Q(kind=CheckRolled.kind, data__helpers__0__isnull=False)
        | Q(kind=StressGiven.kind, data__fallout__id__isnull=False)
    )


def _played_by_post(campaign: Campaign) -> Q:
    """The ends of sessions, and the posts and checks from each until play at the table goes on."""
    turning = Q(kind__in=(SessionEnded.kind, SessionStarted.kind, SessionReopened.kind))
    turns = [*campaign.events.filter(turning).order_by("seq").values_list("seq", "kind")]
    pairs = pairwise([*turns, (LARGEST_NUMBER, "")])
    pauses = [
        ("seq__range", (end, on)) for (end, kind), (on, _next) in pairs if kind == SessionEnded.kind
    ]
    if not pauses:
        return turning
    within = Q(*pauses, _connector=Q.OR) if len(pauses) <= _MOST_RANGES else Q()
    return turning | (Q(kind__in=(Chat.kind, *CHECKS)) & within)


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


class _Harm:
    """Fallout and wounds as they are described by now."""

    def __init__(self, campaign: Campaign, sessions: Sequence[SessionEvents]) -> None:
        told = (event for each in sessions for _place, event in (*each.told, *each.between))
        self.descriptions = descriptions_in(event.data for event in told)
        fallout = Fallout.objects.filter(character__campaign=campaign)
        self.severities = dict(fallout.values_list("pk", "severity"))
        self.bonds = dict(fallout.exclude(bond=None).values_list("pk", "bond__name"))


class _Evening:
    def __init__(self, events: SessionEvents, harm: _Harm) -> None:
        self.arcs: dict[int, Arc] = {}
        self.moments: list[StoryLine] = []
        self._events, self._harm, self._revised = events, harm, events.revised
        self._struck_off = _struck_off([event for _place, event in events.told] + events.afterwards)
        # For each NPC that is out, the moment that tells of it.
        self._fallen: dict[int, StoryLine] = {}
        # By helper and helped. An offer is told once a check that stands has taken it up.
        self._offers: dict[tuple[int, int], StoryLine] = {}
        self._place = 0
        for place, event in events.told:
            self._read(place, event)

    def story(self, narrator: Narrator) -> list[StoryLine]:
        nameless = narrator.nameless_in(self._events)
        lines = narrator.lines(self._events, self.moments, nameless)
        return without_filler(lines, self._events, nameless)

    def _read(self, place: int, event: SeenEvent) -> None:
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
                names = [character.name for character in data.characters]
                message = ngettext("%(names)s lays low.", "%(names)s lay low.", len(names))
                self._tell(message % {"names": listed(names)})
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
        return self._harm.descriptions.get((row.object, row.id)) or blank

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
        label = labels.FALLOUT.get(self._harm.severities.get(fallout.id, ""), _("Fallout"))
        text = f"{label}: {self._described(fallout)}"
        bond = self._harm.bonds.get(fallout.id)
        if bond is None:
            arc.fallout.append(text)
        self._tell(f"{bond or arc.character.name} – {text}")

    def _bond_fallout(self, test: BondTested, fallout: Ref) -> None:
        if self._stands(fallout):
            severity = self._harm.severities.get(fallout.id, test.severity)
            struck = msgspec.structs.replace(test, severity=severity).moment()
            description = self._harm.descriptions.get(("fallout", fallout.id), "")
            self._tell(f"{struck} {description}".strip())

    def _wound(self, character: Ref, wound: Ref) -> None:
        if not self._stands(wound):
            return
        arc, text = self._arc(character), self._described(wound)
        arc.wounds.append(text)
        arc.stress.append(Point(self._place, arc.stress[-1].total if arc.stress else 0, "wound"))
        self._tell(
            labels.wounded(arc.character.name, self._harm.descriptions.get(("wound", wound.id)))
        )
