"""Characters, NPCs and prompts as a viewer gets them. Screens and the API never show the rows.

A field that a viewer may not see is None here, and left out of the JSON.
"""

from collections import defaultdict

import msgspec
from msgspec import UNSET, UnsetType

from campaigns.access import Viewer
from campaigns.log.events import Ref, ref
from campaigns.log.visibility import SeenEvent, see_entry
from campaigns.masks import as_read
from campaigns.models import Event, TraitKind
from campaigns.stored.field_rules import ForGms
from campaigns.stored.secrecy import less_secrets
from rules.effects import Effect, EffectKind
from rules.npcs import wound_is_due
from rules.odds import fallout_chance
from rules.stress import Severity, Track, severity_at
from rules.toughness import ABILITIES, CharacterDice, Malus, may_treat
from sheets.core.access import is_addressed, may_edit
from sheets.models import Character, Companion, Fallout, Item, ItemKind, Npc, Prompt, Wound


class SeenFallout(msgspec.Struct):
    id: int
    severity: str
    track: str | None
    description: str
    effects: list[Effect] = []
    lasts: str = "resolved"


# By the id of its bond, if any, and whether it is resolved.
_FalloutLists = dict[tuple[int | None, bool], list[SeenFallout]]


class SeenWound(msgspec.Struct):
    id: int
    description: str
    malus: Malus
    sides: int | None
    treatable: bool


class SeenPrice(msgspec.Struct):
    track: str
    amount: int | str


class SeenWeapon(msgspec.Struct):
    name: str
    damage: int | str
    tags: list[str]


class SeenItem(msgspec.Struct):
    """`uses_left`, `active` and `spent` could betray a secret roll: only owner and GMs get them.

    `level` and all after it are a bond's.
    """

    id: int
    kind: str
    name: str
    description: str
    damage: str
    effects: list[Effect] = []
    tags: list[str] = []
    uses: int | None = None
    per: str = "scene"
    price: SeenPrice | None = None
    uses_left: int | UnsetType | None = UNSET
    active: bool | UnsetType = UNSET
    spent: bool | UnsetType = UNSET
    level: str | UnsetType = UNSET
    stress: int | UnsetType = UNSET
    fallout: list[SeenFallout] | UnsetType = UNSET
    resolved_fallout: list[SeenFallout] | UnsetType = UNSET
    # For those who may read it, so a panel that shows it is not shared between players.
    page: int | UnsetType = UNSET


class SeenState(msgspec.Struct):
    id: int
    name: str
    value: int
    maximum: int


class SeenCompanion(msgspec.Struct):
    id: int
    name: str
    toughness: int
    max_toughness: int
    out: bool
    states: list[SeenState]


class SeenCharacter(msgspec.Struct, omit_defaults=True):
    """`fallout_chance` is in per cent, for a test against the present total.

    `fate` is empty until the character is out and their fate has been named.
    """

    id: int
    name: str
    character_class: str
    owner: Ref | None
    owner_has_left: bool
    may_edit: bool
    portrait_version: str
    skills: list[str]
    domains: list[str]
    masteries: list[str]
    stress: dict[Track, int]
    free_slots: dict[Track, int]
    total_stress: int
    fallout_chance: int
    fallout_severity: Severity
    armour: int
    armour_marked: int
    fallout: list[SeenFallout]
    resolved_fallout: list[SeenFallout]
    abilities: dict[str, int]
    dice: CharacterDice
    toughness: int
    max_toughness: int
    wounds: list[SeenWound]
    out: bool
    retired: bool
    fate: str
    fate_words: str
    absent: bool
    companions: list[SeenCompanion]
    items: list[SeenItem]
    refresh_action: str
    notes: str
    private_notes: str | None = None
    gm_notes: str | None = None
    background: str = ""
    acted_for_bond: bool | None = None


def see_character(viewer: Viewer, character: Character) -> SeenCharacter:
    """For a character loaded by `queries.with_sheet`."""
    stress, toughness = character.stress, character.toughness
    traits, items = character.traits.all(), character.items.all()
    fallout: _FalloutLists = defaultdict(list)
    for row in character.fallout.all():
        fallout[row.bond_id, row.resolved].append(_see_fallout(row))
    settings = viewer.campaign.settings
    tested = max(stress.tested_total(track, settings) for track in Track)
    trusted = may_edit(viewer, character)
    seen = SeenCharacter(
        id=character.pk,
        name=character.name,
        character_class=character.character_class,
        background=character.background,
        owner=ref(character.owner) if character.owner else None,
        owner_has_left=bool(character.owner and character.owner.removed),
        may_edit=trusted,
        portrait_version=character.portrait_version,
        skills=[trait.name for trait in traits if trait.kind == TraitKind.SKILL],
        domains=[trait.name for trait in traits if trait.kind == TraitKind.DOMAIN],
        masteries=[item.name for item in items if item.kind == ItemKind.MASTERY],
        stress=dict(stress.tracks),
        free_slots=dict(stress.free_slots),
        total_stress=stress.total,
        fallout_chance=int(100 * fallout_chance(tested, settings)),
        fallout_severity=severity_at(tested),
        armour=stress.armour,
        armour_marked=stress.armour_marked,
        fallout=fallout[None, False],
        resolved_fallout=fallout[None, True],
        abilities={name: getattr(character, name) for name in ABILITIES},
        dice=character.dice,
        toughness=toughness.left,
        max_toughness=toughness.maximum,
        wounds=[_see_wound(character, wound) for wound in character.wounds.all()],
        out=character.is_out,
        retired=character.retired and character.is_out,
        fate=character.fate if character.is_out else "",
        fate_words=character.fate_words if character.is_out else "",
        absent=character.absent,
        companions=[_see_companion(companion) for companion in character.companions.all()],
        items=[_see_item(viewer, item, fallout, trusted=trusted) for item in items],
        refresh_action=character.refresh_action,
        notes=as_read(viewer, character, "notes"),
        private_notes=as_read(viewer, character, "private_notes") if trusted else None,
        gm_notes=character.gm_notes,
        acted_for_bond=character.acted_for_bond if trusted else None,
    )
    return less_secrets(viewer, character, seen)


def sheet_audience_key(viewer: Viewer, character: Character) -> str:
    """Viewers with the same key get the same from see_character, but for what the journal decides:
    a bond's page and the links in notes. They can share HTML that shows neither."""
    if viewer.is_gm:
        return "gm"
    return "owner" if may_edit(viewer, character) else "public"


def effects_of(row: Item | Fallout) -> list[Effect]:
    return [Effect(EffectKind(e["kind"]), e["skill"], e["domain"]) for e in row.effects]


def _see_fallout(row: Fallout) -> SeenFallout:
    track = row.track or None
    return SeenFallout(row.pk, row.severity, track, row.description, effects_of(row), row.lasts)


def _see_item(viewer: Viewer, item: Item, fallout: _FalloutLists, *, trusted: bool) -> SeenItem:
    seen = SeenItem(item.pk, item.kind, item.name, item.description, item.damage)
    seen.effects, seen.tags, seen.uses, seen.per = effects_of(item), item.tags, item.uses, item.per
    seen.price = SeenPrice(**item.price) if item.price else None
    if trusted:
        seen.uses_left, seen.active, seen.spent = item.uses_left, item.active, item.spent
    if item.kind == ItemKind.BOND:
        seen.level, seen.stress = item.level, item.stress
        if item.page and item.page.is_seen_by(viewer):
            seen.page = item.page.pk
        seen.fallout, seen.resolved_fallout = fallout[item.pk, False], fallout[item.pk, True]
    return seen


def _see_wound(character: Character, wound: Wound) -> SeenWound:
    malus = Malus(wound.malus)
    is_due = may_treat(malus, regenerated_since_treatment=wound.regenerated_since_treatment)
    treatable = is_due and character.campaign.toughness and not character.out
    return SeenWound(wound.pk, wound.description, malus, character.dice.sides(malus), treatable)


def _see_companion(companion: Companion) -> SeenCompanion:
    left = companion.toughness.left
    states = [SeenState(s.pk, s.name, s.value, s.maximum) for s in companion.states.all()]
    return SeenCompanion(
        companion.pk, companion.name, left, companion.max_toughness, companion.is_out, states
    )


class SeenNpc(msgspec.Struct, omit_defaults=True):
    """Everything from `toughness` on is for GMs only."""

    id: int
    name: str
    skill: int
    out: bool
    wound_bonus: int
    wound_description: str
    fate: str
    fate_words: str
    toughness: ForGms[int | None] = None
    max_toughness: int | None = None
    armour: int | None = None
    armour_marked: int | None = None
    relevant: bool | None = None
    wound_due: ForGms[bool | None] = None
    last_attacker: int | None = None
    hidden: bool | None = None
    put_away: bool | None = None
    gm_notes: str | None = None
    weapon: SeenWeapon | None = None
    ready: bool | None = None


def see_npc(viewer: Viewer, npc: Npc) -> SeenNpc | None:
    if not (viewer.is_gm or npc.in_scene):
        return None
    wounds_count = viewer.campaign.toughness
    awaits_wound = wounds_count and npc.relevant and not (npc.wound_bonus or npc.wound_put_off)
    seen = SeenNpc(
        id=npc.pk,
        name=npc.name,
        skill=npc.skill,
        out=npc.is_out,
        wound_bonus=npc.wound_bonus if wounds_count else 0,
        wound_description=npc.wound_description if wounds_count and npc.wound_bonus else "",
        fate=npc.fate,
        fate_words=npc.fate_words,
        toughness=npc.toughness.left,
        max_toughness=npc.max_toughness,
        armour=npc.armour,
        armour_marked=npc.armour_marked,
        relevant=npc.relevant,
        wound_due=awaits_wound and wound_is_due(npc.toughness),
        last_attacker=npc.last_attacker_id,
        hidden=npc.hidden,
        ready=npc.ready,
        put_away=npc.put_away,
        gm_notes=npc.gm_notes,
        weapon=SeenWeapon(**npc.weapon) if npc.weapon else None,
    )
    return less_secrets(viewer, npc, seen)


class SeenPrompt(msgspec.Struct):
    """Something that waits. `origin` is the event that raised it.

    `has_player` says whether a member who is no GM plays its character.
    """

    id: int
    kind: str
    character: Ref | None
    origin: SeenEvent
    has_player: bool = False
    # For GMs: the opponent's, with which this cost can be settled.
    weapon: SeenWeapon | UnsetType = UNSET


def see_prompt(viewer: Viewer, prompt: Prompt, chain: list[Event]) -> SeenPrompt | None:
    if not is_addressed(viewer, prompt):
        return None
    for event in see_entry(viewer, chain):
        if event.seq == prompt.origin:
            character = ref(prompt.character) if prompt.character else None
            return SeenPrompt(prompt.pk, prompt.kind, character, event)
    return None
