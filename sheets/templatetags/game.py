"""The game's terms, boxes and dice as markup."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec
from django import template
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import limits
from campaigns.log.visibility import SeenEvent
from rules.checks import check_sum
from rules.dice import Purpose
from rules.gear import Tag, count_tag, is_fighting
from rules.toughness import ability_bonus
from sheets.characters.panels import first_centre
from sheets.core import labels
from sheets.core.visibility import SeenItem, SeenWeapon, SeenWound
from sheets.npcs.gangs import gang_name, gangs_of
from sheets.resolution.actions.bonus import BONUS_KINDS
from sheets.resolution.events.checks import (
    CheckRolled,
)
from sheets.resolution.fallout_ideas import IDEAS
from sheets.resolution.panels import is_played, place_of, with_present_names
from sheets.web.slots import FILLINGS

register = template.Library()
register.filter(ability_bonus)
register.filter("fate_text", labels.fate)
register.filter(labels.session_name)
register.filter(first_centre)
register.filter(gang_name)
register.filter(is_fighting)
register.filter(is_played)
register.filter(place_of)
register.filter(with_present_names)
register.filter("gangs", gangs_of)

MOST_BOXES = 20


@register.filter
def word(key: object, table: str) -> str:
    """What a term is called: `track|word:"TRACK"`."""
    return str(getattr(labels, table).get(key, key))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """What features have added at this place, with `fill_slot`."""
    assert context.template
    parts = []
    for filling in FILLINGS.get(name, ()):
        with context.push(filling.context(context["panel_context"]) if filling.context else {}):
            parts.append(context.template.engine.get_template(filling.template).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def track_name(context: template.Context, track: str) -> str:
    """In the table's own words."""
    viewer = context.get("viewer")
    return labels.track_name(viewer.campaign if viewer else context.get("campaign"), track)


@register.simple_tag(takes_context=True)
def named_tracks(context: template.Context) -> list[tuple[str, str]]:
    return [(track, track_name(context, track)) for track in labels.TRACK]


@register.simple_tag
def terms(table: str) -> Any:
    return getattr(labels, table).items()


@register.simple_tag
def fallout_ideas(track: str, severity: str) -> Any:
    return IDEAS[track][severity] if track else ()


@register.filter
def notation(dice: object) -> str:
    """d6, or W6 in German."""
    return str(dice).replace("d", pgettext("the letter in d6", "d"))


@register.filter
def danger(amount: object) -> str:
    """What a die is called as the amount of a cost. A number has no name."""
    return str(labels.DANGER.get(str(amount), ""))


@register.filter
def sided(sides: int) -> str:
    return notation(f"d{sides}")


@register.filter
def percent(chance: Fraction) -> str:
    """With enough places that a chance never rounds to nothing or to certainty."""
    value = float(chance * 100)
    places = 0 if value.is_integer() else 1
    if 0 < value < 0.1 or 99.9 < value < 100:
        return ("< " if value < 1 else "> ") + percent(Fraction(1 if value < 1 else 999, 1000))
    return _("%(number)s%%") % {"number": number_format(round(value, places), places)}


@register.simple_tag
def boxes(marked: int, count: int = 0, free: int = 0) -> SafeString:
    """At least `count` boxes, the first `free` of them free slots. Their number stands beside.

    Stress has no maximum, so a long row of marks ends in a plus.
    """
    shown = max(count, free, min(marked, MOST_BOXES))
    cells = "".join(
        f'<i class="{"x" if index < marked else "o"}{" free" if index < free else ""}"></i>'
        for index in range(shown)
    )
    more = "<strong>+</strong>" if marked > shown else ""
    return mark_safe(f'<span class="boxes" aria-hidden="true">{cells}{more}</span>')


@register.simple_tag
def die(face: object, sides: int = 10, look: str = "") -> SafeString:
    return format_html(
        '<span class="die d{} {}"><span class="unseen">{}: </span>{}</span> ',
        sides,
        look,
        sided(sides),
        face,
    )


@register.simple_tag
def pool_dice(faces: list[int], sides: int = 10) -> SafeString:
    highest = faces.index(max(faces)) if faces else None
    dice = (die(face, sides, "highest" if at == highest else "") for at, face in enumerate(faces))
    return mark_safe("".join(dice))


@register.filter
def unclamped(data: Mapping[str, Any]) -> int:
    check = msgspec.convert(data, CheckRolled)
    maluses = [malus.value for malus in check.maluses]
    return check_sum(max(check.dice, default=0), check.wound_bonus, maluses)


@register.filter
def bonus_of(data: Mapping[str, Any]) -> int:
    return msgspec.convert(data, CheckRolled).open_bonus


@register.filter
def sides_of(amount: object) -> int:
    """The size of an amount's die, or 0 for a plain number."""
    text = str(amount)
    return int(text[1:]) if text[:1] == "d" and text[1:].isdigit() else 0


@register.filter
def described(row: Mapping[str, Any] | None, texts: Mapping[tuple[str, int], str]) -> str:
    return texts.get((row["object"], row["id"]), "") if row and texts else ""


def _listed(items: list[str]) -> str:
    return str(get_text_list(items, _("and")))


@register.filter
def names(refs: list[Mapping[str, Any]]) -> str:
    return _listed([ref["name"] for ref in refs])


@register.filter
def gang_names(refs: list[Mapping[str, Any]]) -> str:
    sizes = Counter(gang_name(ref["name"]) for ref in refs)
    named = {gang_name(ref["name"]): ref["name"] for ref in refs}
    return _listed([f"{gang} × {n}" if n > 1 else named[gang] for gang, n in sizes.items()])


@register.filter
def of_kind(rows: list[Any], kind: str) -> list[Any]:
    return [row for row in rows if row.kind == kind]


@register.filter
def without_bonus(events: list[SeenEvent], check_seq: int) -> bool:
    following = (event for event in events if event.follows == check_seq and not event.undone)
    return not any(event.kind in BONUS_KINDS for event in following)


@register.filter
def amount_faces(event: SeenEvent) -> list[int]:
    return [each.face for each in event.rolled if each.purpose is Purpose.AMOUNT]


@register.filter
def written_weapon(weapon: SeenWeapon | None) -> str:
    """As it is typed: `Sword (d8, Brutal)`."""
    return f"{weapon.name} ({', '.join([notation(weapon.damage), *weapon.tags])})" if weapon else ""


@register.filter
def effect_rows(effects: list[Any] | None, most: int = limits.EFFECTS) -> list[Any]:
    """Those that there are, and empty places for more."""
    return [*(effects or ()), *[None] * most][:most]


@register.filter
def price_amounts(chosen: object) -> list[str]:
    return list(dict.fromkeys(["1", "2", "3", "4", "5", "d3", "d6", "d8", str(chosen or 1)]))


@register.filter
def uses_taken(item: SeenItem) -> int:
    """0 for somebody who may not know."""
    return item.uses - item.uses_left if item.uses and isinstance(item.uses_left, int) else 0


@register.filter
def is_one_shot(tags: list[str]) -> bool:
    return count_tag(tags, Tag.ONE_SHOT) > 0


@register.filter
def hindering(wounds: list[SeenWound], applied: Mapping[int, int]) -> list[tuple[SeenWound, int]]:
    """Each with its die. `applied` has the dice as they were in a check that is corrected."""
    sized = ((wound, applied.get(wound.id) or wound.sides) for wound in wounds)
    return [(wound, sides) for wound, sides in sized if sides]


@register.filter
def weapon_name(weapon: Any) -> str:
    """For a plan's weapon, or one in an event's data."""
    values = msgspec.to_builtins(weapon)
    return values["name"] or (_("Words and will") if values.get("words") else _("Unarmed"))


@register.simple_tag
def setting_value(setting: str, value: str) -> str:
    return word(value, "SHIFT_FROM" if setting == "shift_from" else "SETTING_VALUE")
