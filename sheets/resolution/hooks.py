from functools import partial

from campaigns.access import CAMPAIGN, gm
from sheets.characters.views import character_context
from sheets.core.access import CHARACTER, NPC, owner
from sheets.npcs.dialogs import npc_context
from sheets.resolution import dialogs, fallen, last_result, panels
from sheets.resolution.actions.harm import may_harm
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    PLAY_SCREENS,
    SCENE_SCREENS,
    add_panel,
    by_player,
    by_role,
    by_sheet,
)
from sheets.web.slots import fill_slot
from sheets.web.updates import extra_parts

_PARTY = "resolution/dialogs/party.html"
_CHARACTER = "resolution/dialogs/character.html"
_NPC = "resolution/dialogs/npc.html"

add_panel(
    "resolution/builder.html",
    panels.builder_context,
    on=["sheet"],
    follows=("this", "npc", "offer", "character.out"),
    shared_by=by_sheet,
    pieces=("character.dice", "item.name", "item.damage"),
)
add_panel(
    "resolution/prompts.html",
    panels.prompts_context,
    on=PLAY_SCREENS,
    follows=("npc", "character.out", "wound", "trait"),
    shared_by=by_player,
    parts=panels.changed_prompts,
)
add_panel(
    "resolution/reminders.html",
    panels.reminders_context,
    on=PLAY_SCREENS,
    follows=("character", "npc"),
    shared_by=by_player,
    pieces=("item.name",),
)
add_panel(
    "resolution/help.html",
    panels.help_context,
    on=["sheet"],
    follows=("offer", "character.out"),
    shared_by=by_sheet,
)
add_panel(
    last_result.TEMPLATE,
    last_result.last_result_context,
    on=["sheet"],
    follows=("character.out",),
    shared_by=last_result.shared_by,
    parts=last_result.changed_result,
)
extra_parts.add(panels.after_an_undone_session_step)

add_dialogs(_PARTY, "request", "lay-low", "overview", on=CAMPAIGN, by=gm)
add_dialogs(_PARTY, "regenerate", on=CAMPAIGN, by=gm, context=dialogs.regeneration_context)
add_dialogs(_NPC, "damage", "wound", "by-hand", on=NPC, by=gm, context=npc_context)
_add_for_a_character = partial(add_dialogs, _CHARACTER, on=CHARACTER, context=character_context)
_add_for_a_character("relief", "refresh", "lay-low", "regeneration", by=owner)
_add_for_a_character("request", "by-hand", "add-fallout", "add-wound", by=gm)
add_dialogs("resolution/harm.html", "harm", on=CHARACTER, by=may_harm, context=character_context)

fill_slot("check", "resolution/check.html", panels.first_odds)

_FATE = "characters/fate.html"
_FATES = ("character.out", "character.fate", "character.fate_words")
add_panel(
    f"{_FATE}#open_fates",
    fallen.open_fates,
    on=PLAY_SCREENS,
    follows=_FATES,
    shared_by=fallen.open_fates_shared_by,
)
add_panel(
    f"{_FATE}#fallen",
    fallen.fallen_in_scene,
    on=SCENE_SCREENS,
    follows=(*_FATES, "event.new_scene"),
    shared_by=by_role,
)
add_dialogs(_FATE, "fate", on=CHARACTER, by=owner, context=character_context)
add_dialogs(_FATE, "retire", on=CHARACTER, by=gm, context=character_context)
fill_slot("icons", f"{_FATE}#icons")
fill_slot("waiting", f"{_FATE}#in-waiting")
fill_slot("scene", f"{_FATE}#in-scene", order=15)
fill_slot("card.marks", f"{_FATE}#in-card")
fill_slot("character_more", f"{_FATE}#in-more", order=10)
