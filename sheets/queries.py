"""Reads for pages and pushes. Their number does not grow with the party or the log."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from campaigns.access import Viewer
from campaigns.facts import Ref, ref, refs_in
from campaigns.models import Campaign, Event, Member, SeatClaim, Trait
from campaigns.queries import Chains, load_chains
from sheets.models import (
    Character,
    Companion,
    CompanionState,
    Fallout,
    GameSession,
    Npc,
    Prompt,
    PromptKind,
    Wound,
)
from sheets.seen import SeenCharacter, SeenNpc, SeenPrompt, see_character, see_npc, see_prompt


def with_sheet(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.select_related("owner").prefetch_related(
        "tracks",
        "traits",
        "items",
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


class Table:
    """A campaign as it stands. Each part is read once, when first needed, for all viewers."""

    def __init__(self, campaign: Campaign, members: dict[int, Member] | None = None) -> None:
        self.campaign = campaign
        self._members = members
        # Entries that are already loaded, so that a new prompt's origin is not read twice.
        self.known_chains: Chains = {}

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
    def running_session(self) -> GameSession | None:
        return self.campaign.game_sessions.filter(last_seq=None).first()

    @cached_property
    def characters(self) -> dict[int, Character]:
        return {c.pk: c for c in with_sheet(self.campaign.characters.filter(removed=False))}

    @cached_property
    def deleted(self) -> list[Ref]:
        """For GMs only."""
        lists = (self.campaign.characters, self.campaign.npcs)
        return [ref(row) for rows in lists for row in rows.filter(removed=True)]

    @cached_property
    def _npcs(self) -> list[Npc]:
        return list(self.campaign.npcs.filter(removed=False, put_away=False))

    @cached_property
    def prompts(self) -> list[Prompt]:
        """The open prompts, less those that have lost their point."""
        prompts = self.campaign.prompts.filter(removed=False).select_related("character", "npc")
        return [prompt for prompt in prompts if self._still_matters(prompt)]

    def _still_matters(self, prompt: Prompt) -> bool:
        character, npc = prompt.character, prompt.npc
        if (character and character.removed) or (npc and npc.removed):
            return False
        if npc:
            return prompt.kind == PromptKind.FATE or not (npc.is_out or npc.put_away)
        return not (character and character.out and self.campaign.toughness)

    @cached_property
    def _chain_with(self) -> dict[int, list[Event]]:
        def by_seq(chains: Chains) -> dict[int, list[Event]]:
            return {event.seq: chain for chain in chains.values() for event in chain}

        known = by_seq(self.known_chains)
        if missing := {prompt.origin for prompt in self.prompts} - known.keys():
            entries = self.campaign.events.filter(seq__in=missing).values("entry")
            known |= by_seq(load_chains(self.campaign, entries))
        return known

    def characters_for(self, viewer: Viewer) -> list[SeenCharacter]:
        return [see_character(viewer, character) for character in self.characters.values()]

    def npcs_for(self, viewer: Viewer) -> list[SeenNpc]:
        """Those in the scene, and for a GM the hidden ones too."""
        return [seen for npc in self._npcs if (seen := see_npc(viewer, npc))]

    def prompts_for(self, viewer: Viewer) -> list[SeenPrompt]:
        seen = (see_prompt(viewer, p, self._chain_with[p.origin]) for p in self.prompts)
        return [prompt for prompt in seen if prompt]
