"""The sheet's lists: masteries, weapons, equipment, class abilities and bonds."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.access import Viewer
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.inputs import EditInput, Flag, Name, OptionalId, short_text
from campaigns.log.events import Added, Dropped, ref
from campaigns.models import Audience, Event
from campaigns.stored import ensure_room_for
from rules.gear import parse_weapon
from rules.npcs import WEAPON_DAMAGE
from sheets.characters.inputs import ItemRulesPart, TagsField, checked_rules
from sheets.core.access import CHARACTER, ITEM, ITEM_OR_DELETED, journal_pages, owner
from sheets.core.guards import ensure_deleted
from sheets.models import Character, Item, ItemKind

_USABLE = (ItemKind.CLASS_ABILITY, ItemKind.EQUIPMENT)


class ItemFields(ItemRulesPart):
    page = OptionalId(help_text="A bond's page in the journal.")
    description = short_text()
    damage = serializers.ChoiceField(WEAPON_DAMAGE, required=False)


class NewItemInput(ItemFields):
    kind = serializers.ChoiceField(ItemKind.values)
    name = Name()
    read_name = Flag(
        required=False, help_text="Take a weapon's damage and tags from `Sabre (D6, Brutal)`."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.pop("read_name", False) and attrs["kind"] == ItemKind.WEAPON:
            written = parse_weapon(attrs["name"])
            try:
                tags = TagsField().run_validation([*written.tags, *attrs.get("tags", [])])
            except ValidationError as error:
                raise ValidationError({"name": error.detail}) from error
            damage = written.damage or attrs.get("damage", "1")
            return attrs | {"name": written.name, "damage": damage, "tags": tags}
        return attrs


class ItemInput(ItemFields, EditInput):
    name = Name(required=False)


def ensure_fits_kind(kind: str, values: dict[str, Any]) -> None:
    if values.get("effects") and kind not in (*_USABLE, ItemKind.WEAPON):
        raise Invalid("effects", _("Only class abilities, equipment and weapons have effects."))
    for field in ("uses", "price"):
        if values.get(field) and kind not in _USABLE:
            raise Invalid(field, _("Only class abilities and equipment have uses or a price."))


def _checked(
    play: Play, kind: str, values: dict[str, Any], item: Item | None = None
) -> dict[str, Any]:
    values = checked_rules(play.campaign, values, item)
    ensure_fits_kind(kind, values)
    if values.get("page"):
        values["page"] = journal_pages().seen_by(play.viewer).filter(pk=values["page"]).first()
        if values["page"] is None or kind != ItemKind.BOND:
            raise Invalid(
                "page", _("Only a bond can link to a page, and to one that you can read.")
            )
    return values


@action(on=CHARACTER, by=owner, takes=NewItemInput)
def add_item(play: Play, character: Character, **values: Any) -> Event:
    """Add a line to one of the sheet's lists."""
    ensure_room_for(Item, character)
    values = _checked(play, values["kind"], values)
    item = character.items.create(**values)
    play.touch(item.subject)
    return play.record(Added(ref(item)))


@action(on=ITEM, by=owner, takes=ItemInput)
def edit_item(
    play: Play, item: Item, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Change a line."""
    values, earlier_page = _checked(play, item.kind, values, item), item.page
    edited = save_fields(play, item, values, versions)
    edited.withhold("page")
    pages = [page for page in (earlier_page, item.page) if page]
    if values.keys() != {"page"} or not pages or any(page.everybody for page in pages):
        return play.record(edited)
    # A link to a page leaves no trace for somebody who may not read it.
    player = item.character.owner
    if player and any(page.is_seen_by(Viewer(play.campaign, player)) for page in pages):
        return play.record(edited, audience=Audience.SECRET, insider_id=player.pk)
    return play.record(edited, audience=Audience.GM)


def _set_removed(play: Play, item: Item, *, removed: bool) -> None:
    play.save_final(item, removed=removed)
    if item.kind == ItemKind.BOND:
        # The cost of its favour, and a request to return one, come and go with it.
        for prompt in item.character.prompts.filter(removed=False):
            play.touch(prompt.subject)


@action(on=ITEM, by=owner)
def remove_item(play: Play, item: Item) -> Event:
    """Remove a line. It can be restored."""
    _set_removed(play, item, removed=True)
    return play.record(Dropped(ref(item)))


@action(on=ITEM_OR_DELETED, by=owner)
def restore_item(play: Play, item: Item) -> Event:
    """Restore a removed line, and with a bond its stress and its fallout."""
    ensure_deleted(item)
    ensure_room_for(Item, item.character)
    _set_removed(play, item, removed=False)
    return play.record(Added(ref(item)))
