"""Reads for pages and pushes. Their number does not grow with the party or the log."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

from django.db.models import Prefetch, Q, QuerySet

from campaigns.access import Viewer
from campaigns.compiled import M, compiled_once
from campaigns.log.events import (
    data_of,
    refs_in,
)
from campaigns.log.queries import Chains, load_chains
from campaigns.models import Campaign, Event, Member, SeatClaim, Trait
from campaigns.stored.secrecy import may_read
from sheets.core.access import journal_pages
from sheets.core.events import Involved
from sheets.core.visibility import (
    SeenCharacter,
    SeenNpc,
    SeenPrompt,
    SeenWeapon,
    see_character,
    see_npc,
    see_prompt,
)
from sheets.models import (
    Character,
    Companion,
    CompanionState,
    Fallout,
    GameSession,
    Item,
    Npc,
    Prompt,
    PromptKind,
    Wound,
)

T = TypeVar("T")


def with_sheet(characters: QuerySet[Character], items: Q | None = None) -> QuerySet[Character]:
    return characters.select_related("owner").prefetch_related(*sheet_rows(items))


def sheet_rows(items: Q | None = None) -> tuple[Any, ...]:
    """What to prefetch for `see_character`, with all of a sheet's items or only some."""
    return (
        "tracks",
        "traits",
        Prefetch("items", Item.objects.filter(items or Q(), removed=False)),
        Prefetch("items__page", journal_pages().without_texts().prefetch_related("readers")),
        Prefetch("fallout", Fallout.objects.filter(removed=False)),
        Prefetch("wounds", Wound.objects.filter(removed=False)),
        Prefetch("companions", Companion.objects.filter(removed=False)),
        Prefetch("companions__states", CompanionState.objects.filter(removed=False)),
    )


def sheet_of(viewer: Viewer, character_id: int) -> SeenCharacter:
    return see_character(viewer, with_sheet(viewer.campaign.characters.all()).get(pk=character_id))


def descriptions_in(data: Iterable[object]) -> dict[tuple[str, int], str]:
    """Fallout and wounds can be described later, so the log reads their text when it is shown."""
    refs = list(refs_in(list(data)))
    texts: dict[tuple[str, int], str] = {}
    for name, rows in (("fallout", Fallout.objects), ("wound", Wound.objects)):
        if ids := {found["id"] for found in refs if found["object"] == name}:
            described = rows.filter(pk__in=ids).values_list("pk", "description")
            texts |= {(name, pk): text for pk, text in described}
    return texts


@compiled_once
def _unanswered_prompts(campaign_id: int) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign=campaign_id, removed=False)


@compiled_once
def _prompts_among(campaign_id: int, *ids: int) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign=campaign_id, pk__in=ids)


@compiled_once
def _characters_among(*ids: int) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=ids)


@compiled_once
def _npcs_among(*ids: int) -> QuerySet[Npc]:
    return Npc.objects.filter(pk__in=ids)


def _by_id(among: Callable[..., list[M]], ids: set[int | None]) -> dict[int | None, M]:
    known = ids - {None}
    return {row.pk: row for row in among(*known)} if known else {}


class Table:
    """A campaign as it stands. Each part is read once, when first needed, for all viewers."""

    def __init__(self, campaign: Campaign, members: dict[int, Member] | None = None) -> None:
        self.campaign = campaign
        self._members = members
        self._read: dict[object, object] = {}
        # Entries that are already loaded, so that a new prompt's origin is not read twice.
        self.known_chains: Chains = {}

    def once(self, read: Callable[[Campaign], T]) -> T:
        """For a feature's own rows."""
        if read not in self._read:
            self._read[read] = read(self.campaign)
        return cast(T, self._read[read])

    @cached_property
    def members(self) -> list[Member]:
        seats = self._members.values() if self._members else self.campaign.members.all()
        return [seat for seat in seats if not seat.removed]

    @cached_property
    def traits(self) -> list[Trait]:
        return list(self.campaign.traits.all())

    @cached_property
    def claims(self) -> list[SeatClaim]:
        claims = SeatClaim.objects.filter(member__campaign=self.campaign)
        return list(claims.select_related("member"))

    @cached_property
    def sessions(self) -> list[GameSession]:
        """Newest first, and without their texts."""
        return list(self.campaign.game_sessions.reverse().defer("summary", "prep"))

    @property
    def running_session(self) -> GameSession | None:
        return next((session for session in self.sessions if session.last_seq is None), None)

    @cached_property
    def characters(self) -> dict[int, Character]:
        return {c.pk: c for c in with_sheet(self.campaign.characters.filter(removed=False))}

    @cached_property
    def _npcs(self) -> list[Npc]:
        at_hand = Q(hidden=False) | Q(ready=True) | Q(toughness_lost__gt=0)
        return list(self.campaign.npcs.filter(at_hand, removed=False, put_away=False))

    @cached_property
    def waivable_fallout(self) -> dict[int, int]:
        """Unnamed fallout from a 1 against a total of 1, each with the event that brought it."""
        return {pk: seq for pk, (seq, total) in self.tested_fallout.items() if total == 1}

    @cached_property
    def tested_fallout(self) -> dict[int, tuple[int, int]]:
        """Unnamed fallout that a test brought, each with that event and the total tested."""
        unnamed = {
            fallout.origin: fallout.pk
            for character in self.characters.values()
            for fallout in character.fallout.all()
            if fallout.origin and not fallout.description
        }
        origins = self.campaign.events.filter(seq__in=unnamed)
        totals = origins.values_list("seq", "data__tested_total")
        return {unnamed[seq]: (seq, total) for seq, total in totals if total}

    def load_prompts(self, ids: list[int] | None = None) -> "Prompts":
        """Those with these ids, or else the open ones."""
        prompts = (
            _prompts_among(self.campaign.pk, *ids) if ids else _unanswered_prompts(self.campaign.pk)
        )
        characters = _by_id(_characters_among, {prompt.character_id for prompt in prompts})
        npcs = _by_id(_npcs_among, {prompt.npc_id for prompt in prompts})
        for character in characters.values():
            character.campaign = self.campaign
        for prompt in prompts:
            prompt.campaign = self.campaign
            prompt.character = characters.get(prompt.character_id)
            prompt.npc = npcs.get(prompt.npc_id)
        chain_with = _by_seq(self.known_chains)
        if missing := {prompt.origin for prompt in prompts} - chain_with.keys():
            entries = self.campaign.events.filter(seq__in=missing).values("entry")
            chain_with |= _by_seq(load_chains(self.campaign, entries))
        origins = {
            event.seq: data_of(event, Involved)
            for prompt in prompts
            for event in chain_with[prompt.origin]
            if event.seq == prompt.origin
        }
        requests = {
            p.origin for p in prompts if p.kind == PromptKind.ROLL_REQUEST and not p.removed
        }
        # The cost of a check against an armed opponent offers its weapon.
        costs = {p.origin for p in prompts if p.kind == PromptKind.COST and not p.removed}
        faced = {seq: npc.id for seq in costs if (npc := origins[seq].npc)}
        foes = _by_id(_npcs_among, set(faced.values()))
        weapons = {seq: foes[pk].weapon for seq, pk in faced.items()}
        lapsed = self._lapsed({seq: origins[seq] for seq in requests}) | _for_a_deleted_bond(
            origins
        )
        players = frozenset(seat.pk for seat in self.members if not seat.is_gm)
        return Prompts(prompts, chain_with, lapsed, players, weapons)

    def _lapsed(self, requests: dict[int, Involved]) -> frozenset[int]:
        """Those against an NPC that has left the fight, or for a wound that cannot be treated."""
        opponents = {seq: each.npc.id for seq, each in requests.items() if each.npc}
        wounds = {seq: each.treatment.wound.id for seq, each in requests.items() if each.treatment}
        npcs = _by_id(_npcs_among, set(opponents.values()))
        fighting = {pk for pk, npc in npcs.items() if npc.in_scene and not npc.is_out}
        treatable = {
            wound.id
            for character in (self.characters_for(Viewer(self.campaign)) if wounds else ())
            for wound in character.wounds
            if wound.treatable
        }
        return frozenset(
            [seq for seq, pk in opponents.items() if pk not in fighting]
            + [seq for seq, pk in wounds.items() if pk not in treatable]
        )

    @cached_property
    def _open_prompts(self) -> "Prompts":
        return self.load_prompts()

    def characters_for(self, viewer: Viewer) -> list[SeenCharacter]:
        return [see_character(viewer, character) for character in self.characters.values()]

    def npcs_for(self, viewer: Viewer) -> list[SeenNpc]:
        """Those in the scene, and for a GM the hidden ones too."""
        return [seen for npc in self._npcs if (seen := see_npc(viewer, npc))]

    def opponents_for(self, viewer: Viewer) -> list[SeenNpc]:
        """The NPCs that a check can be made against."""
        return [npc for npc in self.npcs_for(viewer) if not (npc.out or npc.hidden)]

    def prompts_for(self, viewer: Viewer) -> list[SeenPrompt]:
        return [seen for _prompt, seen in self._open_prompts.seen_by(viewer) if seen]


def _by_seq(chains: Chains) -> dict[int, list[Event]]:
    return {event.seq: chain for chain in chains.values() for event in chain}


def _for_a_deleted_bond(origins: dict[int, Involved]) -> set[int]:
    bonds = {seq: origin.bond.id for seq, origin in origins.items() if origin.bond}
    gone = set(
        Item.objects.filter(pk__in=bonds.values(), removed=True).values_list("pk", flat=True)
    )
    return {seq for seq, pk in bonds.items() if pk in gone}


def _waits(prompt: Prompt) -> bool:
    """Whether it is open, and has not lost its point."""
    character, npc = prompt.character, prompt.npc
    if prompt.removed or (npc and npc.removed):
        return False
    if prompt.kind == PromptKind.FATE:
        return True
    if character and character.removed:
        return False
    if npc:
        return not (npc.is_out or npc.put_away)
    return not (character and character.is_out)


@dataclass(frozen=True)
class Prompts:
    rows: list[Prompt]
    chain_with: dict[int, list[Event]]
    # The origins of those that are open, but can no longer be answered.
    lapsed: frozenset[int]
    players: frozenset[int]
    weapons: dict[int, Any]

    def seen_by(self, viewer: Viewer) -> Iterator[tuple[Prompt, SeenPrompt | None]]:
        """Those that the viewer may know of, each with what they see of it while it waits."""
        for prompt in self.rows:
            if seen := see_prompt(viewer, prompt, self.chain_with[prompt.origin]):
                owner = prompt.character.owner_id if prompt.character else None
                seen.has_player = owner in self.players
                weapon = self.weapons.get(prompt.origin)
                if weapon and prompt.kind == PromptKind.COST and may_read(viewer, Npc, "weapon"):
                    seen.weapon = SeenWeapon(**weapon)
                yield prompt, seen if self._waits_for(viewer, prompt) else None

    def _waits_for(self, viewer: Viewer, prompt: Prompt) -> bool:
        if prompt.kind == PromptKind.ATTACK and prompt.npc and prompt.npc.hidden:
            return viewer.is_gm and _waits(prompt)
        return _waits(prompt) and prompt.origin not in self.lapsed
