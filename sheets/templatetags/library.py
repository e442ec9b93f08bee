"""The library's entries as markup."""

from typing import Any

from django import template
from django.utils.translation import pgettext_lazy

from campaigns.access import Viewer
from campaigns.models import Campaign
from rules.toughness import ABILITIES
from sheets.core import labels
from sheets.library import views
from sheets.library.models import FIELDS_OF, MOST_CHOICES, Kind
from sheets.library.visibility import SeenLibraryEntry

register = template.Library()

_ONE_CLICK_FALLOUTS = 5
_SHELVES = {
    "class": pgettext_lazy("library shelf", "Classes"),
    "background": pgettext_lazy("library shelf", "Backgrounds"),
    "ability": pgettext_lazy("library shelf", "Abilities"),
    "equipment": pgettext_lazy("library shelf", "Equipment"),
    "weapon": pgettext_lazy("library shelf", "Weapons"),
    "fallout": pgettext_lazy("library shelf", "Fallout"),
    "opponent": pgettext_lazy("library shelf", "Opponents"),
    "deleted": pgettext_lazy("library shelf", "Deleted"),
}


@register.inclusion_tag("library/summary.html", takes_context=True)
def entry_summary(context: template.Context, entry: Any) -> dict[str, Any]:
    """What a seen entry, or one of a pack, gives and does."""
    return {"entry": entry, "viewer": context.get("viewer"), "campaign": context.get("campaign")}


@register.filter
def names_of(entry: Any, ids: list[int | str] | int | str) -> list[str]:
    """A seen entry names others by their ids, and a previewed one by their keys."""
    wanted = ids if isinstance(ids, list) else [ids]
    names = {each.id: each.name for each in entry.named}
    return [names[pk] for pk in wanted if pk in names]


@register.filter
def kind_name(kind: str) -> str:
    return str(Kind(kind).label)


@register.filter
def shelf_name(kind: str) -> str:
    return str(_SHELVES[kind])


@register.filter
def has(entry: Any, field: str) -> bool:
    return field in FIELDS_OF[entry.kind]


@register.filter
def in_sheet_order(points: dict[str, int]) -> list[tuple[str, int]]:
    """The points granted in the four abilities. A file or a database may sort them otherwise."""
    return [(name, points[name]) for name in ABILITIES if points.get(name)]


@register.filter
def one_to_a_line(names: list[str]) -> str:
    return "\n".join(names)


@register.filter
def has_room_for_a_choice(entry: SeenLibraryEntry) -> bool:
    return len(entry.choices) < MOST_CHOICES


@register.simple_tag
def library_terms() -> dict[str, Any]:
    return {"kinds": Kind.choices, "tiers": labels.ADVANCE.items()}


@register.simple_tag(takes_context=True)
def fallout_to_pick(context: template.Context, fallout: Any) -> dict[str, Any]:
    """Read once for each track and severity, however much fallout waits for its name."""
    pickers = context["panel_context"].table.once(_no_pickers)
    key = (context["viewer"].is_gm, fallout.track, fallout.severity)
    if key not in pickers:
        pickers[key] = _picker(context["viewer"], fallout.track, fallout.severity)
    return dict(pickers[key])


def _no_pickers(campaign: Campaign) -> dict[object, dict[str, Any]]:
    return {}


def _picker(viewer: Viewer, track: str | None, severity: str) -> dict[str, Any]:
    """Those made for this track and severity come before those that fit any."""
    fitting = views.fitting_fallout(viewer, track, severity)
    first = fitting.order_by("-track", "-severity", "pk").values("id", "name", "effects", "lasts")
    found = list(first[: _ONE_CLICK_FALLOUTS + 1])
    return {"entries": found[:_ONE_CLICK_FALLOUTS], "has_more": len(found) > _ONE_CLICK_FALLOUTS}


@register.simple_tag(takes_context=True)
def opponents_to_pick(context: template.Context) -> dict[str, Any]:
    return views.opponents_to_pick(context["viewer"])
