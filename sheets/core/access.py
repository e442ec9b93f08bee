"""What a URL can name, and who may act on it. What they see of it is in `visibility`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.access import Path, Target, Viewer, gm
from campaigns.compiled import compiled_once
from campaigns.errors import Forbidden
from campaigns.log.queries import chain_of
from campaigns.log.visibility import see_entry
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

M = TypeVar("M", bound=Model)


def characters_of(viewer: Viewer) -> QuerySet[Character]:
    return viewer.campaign.characters.filter(removed=False)


def own_characters_of(viewer: Viewer) -> QuerySet[Character]:
    """The one that they are likeliest to play comes first."""
    return characters_of(viewer).filter(owner=viewer.member).order_by("out", "absent", "-id")


def npcs_of(viewer: Viewer) -> QuerySet[Npc]:
    npcs = viewer.campaign.npcs.filter(removed=False)
    return npcs if viewer.is_gm else npcs.filter(hidden=False, put_away=False)


def journal_pages() -> Any:
    """A bond links to one, although the journal is a feature above this module."""
    return apps.get_model("sheets", "Page").objects


def is_addressed(viewer: Viewer, prompt: Prompt) -> bool:
    """A player must also be able to see the prompt's origin."""
    return viewer.is_gm or bool(prompt.character and viewer.is_member(prompt.character.owner_id))


def by_id(rows: Callable[[Viewer], QuerySet[M]]) -> Callable[[Viewer, Path], M | None]:
    return lambda viewer, path: rows(viewer).filter(pk=path["id"]).first()


def _on_a_sheet(
    model: type[M], to_character: str = "character", *conditions: Q, **state: bool
) -> Target[M]:
    def rows(viewer: Viewer) -> QuerySet[M]:
        on_sheet = {f"{to_character}__in": characters_of(viewer), **state}
        return model._default_manager.filter(*conditions, **on_sheet).select_related(to_character)

    return Target(model, f"{to_character}__campaign", by_id(rows))


def _find_prompt(viewer: Viewer, path: Path) -> Prompt | None:
    prompts = viewer.campaign.prompts.select_related("character", "npc")
    orphaned = Q(character__removed=True) & ~Q(kind=PromptKind.FATE)
    prompt = prompts.exclude(orphaned).filter(pk=path["id"]).first()
    if prompt is None or viewer.is_gm:
        return prompt
    seen = see_entry(viewer, chain_of(viewer.campaign, prompt.origin))
    public = prompt.kind != PromptKind.WORLD_NOTE and prompt.origin in {e.seq for e in seen}
    return prompt if public else None


@compiled_once
def _characters(campaign_id: int, character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, pk=character_id, removed=False)


def _find_character(viewer: Viewer, path: Path) -> Character | None:
    for character in _characters(viewer.campaign.pk, path["id"]):
        character.campaign = viewer.campaign
        return character
    return None


def _or_deleted(present: Target[M], every: Callable[[Viewer], QuerySet[M]]) -> Target[M]:
    """A GM also finds those that are deleted."""

    def find(viewer: Viewer, path: Path) -> M | None:
        return (by_id(every) if viewer.is_gm else present.find)(viewer, path)

    return replace(present, find=find)


CHARACTER = Target(Character, "campaign", _find_character)
CHARACTER_OR_DELETED = _or_deleted(CHARACTER, lambda viewer: viewer.campaign.characters.all())
NPC = Target(Npc, "campaign", by_id(npcs_of))
NPC_OR_DELETED = _or_deleted(NPC, lambda viewer: viewer.campaign.npcs.all())
ITEM = _on_a_sheet(Item, removed=False)
ITEM_OR_DELETED = _on_a_sheet(Item)
WOUND = _on_a_sheet(Wound, removed=False)
FALLOUT = _on_a_sheet(Fallout, "character", Q(bond=None) | Q(bond__removed=False), removed=False)
COMPANION = _on_a_sheet(Companion, removed=False)
COMPANION_OR_DELETED = _on_a_sheet(Companion)
COMPANION_STATE = _on_a_sheet(
    CompanionState, "companion__character", removed=False, companion__removed=False
)
STATE_OR_DELETED = _on_a_sheet(CompanionState, "companion__character", companion__removed=False)
PROMPT = Target(Prompt, "campaign", _find_prompt)
GAME_SESSION = Target(
    GameSession, "campaign", by_id(lambda viewer: viewer.campaign.game_sessions.all())
)


def may_edit(viewer: Viewer, character: Character) -> bool:
    return viewer.is_gm or viewer.is_member(character.owner_id)


def owner(viewer: Viewer, row: Any) -> None:
    """The GM, or the player of the character that this row belongs to."""
    row = row.companion if isinstance(row, CompanionState) else row
    character = row if isinstance(row, Character) else row.character
    if character is None:
        gm(viewer)
    elif not may_edit(viewer, character):
        raise Forbidden(_("That character belongs to somebody else."))
