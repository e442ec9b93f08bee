from functools import partial

from campaigns.access import CAMPAIGN, anyone, gm
from campaigns.actions.traits import trait_spelled
from sheets.characters import panels
from sheets.characters.spelling import respell_sheets
from sheets.characters.views import character_context
from sheets.core.access import CHARACTER, owner
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    PLAY_SCREENS,
    SCENE_SCREENS,
    add_panel,
    by_player,
    by_role,
    by_sheet,
)

_DIALOGS = "characters/dialogs.html"
_CLASS = "character.character_class"
_NUMBERS = ("character.abilities", "character.armour", "character.dice", "character.free_slots")
_TEXTS = tuple(
    f"character.{field}"
    for field in ("background", "refresh_action", "notes", "private_notes", "gm_notes")
)
_ITEM = ("item.name", "item.description", "item.damage")

add_panel("characters/card.html", panels.sheet_context, on=(), shared_by=by_sheet)
add_panel(
    "characters/party.html",
    panels.party_context,
    on=SCENE_SCREENS,
    follows=("character.out",),
    shared_by=by_role,
    parts=panels.changed_cards,
    pieces=(_CLASS, *_NUMBERS, *_ITEM, "character.refresh_action"),
)
add_panel("characters/log_characters.html", panels.log_filters, on=PLAY_SCREENS, shared_by=by_role)
add_panel(
    "characters/choice.html",
    panels.choice_context,
    on=["party"],
    follows=("character",),
    shared_by=by_player,
)

_add_to_play = partial(add_panel, on=["sheet"], follows=("this",), shared_by=by_sheet)
_add_to_play("characters/identity.html", panels.sheet_context, pieces=_NUMBERS)
_add_to_play("characters/gear.html", panels.gear_context, pieces=("item.name",))
add_panel(
    "characters/details.html",
    panels.details_context,
    on=["sheet"],
    follows=("this",),
    # It links to the journal, of which each player may read other pages.
    shared_by=lambda view: (by_sheet(view), by_player(view)),
    pieces=(_CLASS, *_NUMBERS, *_TEXTS, *_ITEM),
)

add_dialogs(_DIALOGS, "new-character", on=CAMPAIGN, by=anyone)
add_dialogs(_DIALOGS, "party-more", on=CAMPAIGN, by=gm)
add_dialogs(_DIALOGS, "portrait", "more", on=CHARACTER, by=owner, context=character_context)

trait_spelled.add(respell_sheets)
