"""Which list of a campaign's file holds which table. Each comes after those that it points to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model

from campaigns import limits
from campaigns.models import Member, Trait
from sheets import models
from sheets.transfer import campaign_file as rows
from sheets.transfer.values import Record

# For each model's name, the id on the other side (file or database) by the id on this one.
Ids = dict[str, dict[int, int]]

# The one field that play changes and that holds an id.
LAST_ATTACKER = "last_attacker_id"


@dataclass(frozen=True)
class Table:
    """`most` limits the rows that are not removed: in the campaign, or else `per` parent."""

    key: str
    model: type[Model]
    row: type[Record]
    to_campaign: str = "character__campaign"
    most: int | None = None
    per: str | None = None

    @cached_property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return self.row.__struct_fields__

    @cached_property
    def links(self) -> dict[str, str]:
        """The name of the model that each linking field points to."""
        targets: dict[str, Any] = {
            name: self.model._meta.get_field(name).related_model for name in self.fields
        }
        return {name: str(target._meta.model_name) for name, target in targets.items() if target}

    def rows_in(self, file: rows.CampaignFile) -> list[Any]:
        found: list[Any] = getattr(file, self.key)
        return found


TABLES = (
    Table("members", Member, rows.MemberRow, "campaign", limits.MEMBERS),
    Table("traits", Trait, rows.TraitRow, "campaign", limits.TRAITS),
    Table("characters", models.Character, rows.CharacterRow, "campaign", limits.CHARACTERS),
    Table("character_traits", models.Character.traits.through, rows.CharacterTraitRow),
    Table("portraits", models.Portrait, rows.PortraitRow),
    Table("tracks", models.StressTrack, rows.TrackRow),
    Table("items", models.Item, rows.ItemRow, most=limits.ITEMS, per="character"),
    Table("fallout", models.Fallout, rows.FalloutRow),
    Table("wounds", models.Wound, rows.WoundRow),
    Table(
        "companions", models.Companion, rows.CompanionRow, most=limits.COMPANIONS, per="character"
    ),
    Table(
        "companion_states",
        models.CompanionState,
        rows.StateRow,
        "companion__character__campaign",
        limits.COMPANION_STATES,
        "companion",
    ),
    Table("npcs", models.Npc, rows.NpcRow, "campaign", limits.NPCS),
    Table("prompts", models.Prompt, rows.PromptRow, "campaign"),
    Table("sessions", models.GameSession, rows.SessionRow, "campaign"),
)
