from functools import partial

from campaigns.access import CAMPAIGN, gm
from sheets.characters.views import character_context
from sheets.core.access import CHARACTER, NPC, owner
from sheets.npcs.dialogs import npc_context
from sheets.resolution import dialogs, last_result, panels
from sheets.resolution.actions.harm import may_harm
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    PLAY_SCREENS,
    add_panel,
    by_player,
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
add_dialogs(_PARTY, "regenerate", on=CAMPAIGN, by=gm, context=dialogs.worn_npcs)
add_dialogs(_PARTY, "end-session", on=CAMPAIGN, by=gm, context=dialogs.ending_context)
add_dialogs(_NPC, "damage", "wound", "by-hand", on=NPC, by=gm, context=npc_context)
_add_for_a_character = partial(add_dialogs, _CHARACTER, on=CHARACTER, context=character_context)
_add_for_a_character("relief", "refresh", "lay-low", "regeneration", by=owner)
_add_for_a_character("request", "by-hand", "add-fallout", "add-wound", by=gm)
add_dialogs("resolution/harm.html", "harm", on=CHARACTER, by=may_harm, context=character_context)

fill_slot("check", "resolution/check.html", panels.first_odds)
