from django.urls import path

from campaigns.api.endpoints import does, endpoint
from sheets.resolution import api as reads
from sheets.resolution import dialogs, odds, views
from sheets.resolution.actions import (
    asks,
    bonds,
    bonus,
    by_hand,
    checks,
    costs,
    fallout,
    fates,
    fights,
    gear,
    harm,
    offers,
    prompts,
    recovery,
    revealing,
    wounds,
)

_CAMPAIGN = "campaigns/<int:id>/"
_EVENT = "campaigns/<int:id>/events/<int:seq>/"
_CHARACTER = "characters/<int:id>/"
_ITEM = "items/<int:id>/"
_NPC = "npcs/<int:id>/"
_PROMPT = "prompts/<int:id>/"

api = [
    *endpoint(_CAMPAIGN + "offers/", get=reads.list_offers),
    *endpoint(_CHARACTER + "help/", post=offers.offer_help),
    *endpoint(_CHARACTER + "help/withdraw/", post=offers.withdraw_help),
    *endpoint(_CAMPAIGN + "prompts/", get=reads.list_prompts),
    *endpoint(_CAMPAIGN + "roll-requests/", post=checks.request_roll),
    *endpoint(_CAMPAIGN + "lay-low/", post=recovery.lay_low),
    *endpoint(_CAMPAIGN + "regeneration/", post=wounds.regenerate),
    *endpoint(_EVENT + "bonus/", post=bonus.give_bonus),
    *endpoint(_EVENT + "reveal/", post=revealing.reveal),
    *endpoint(_CHARACTER + "odds/", get=reads.get_odds),
    *endpoint(_CHARACTER + "checks/", post=does(checks.roll_check, reads.check)),
    *endpoint(_CHARACTER + "stress/", post=harm.give_stress),
    *endpoint(_CHARACTER + "damage/", post=harm.give_damage),
    *endpoint(_CHARACTER + "harm/", post=harm.give_harm),
    *endpoint(_CHARACTER + "asks/", post=asks.ask),
    *endpoint(_CHARACTER + "relief/", post=recovery.relieve),
    *endpoint(_CHARACTER + "refresh/", post=recovery.refresh),
    *endpoint(_CHARACTER + "retire/", post=fates.retire_character),
    *endpoint(_CHARACTER + "fate/", post=fates.name_fate, patch=fates.change_fate),
    *endpoint(_CHARACTER + "bring-back/", post=wounds.bring_back),
    *endpoint(_CHARACTER + "by-hand/", post=by_hand.set_character_by_hand),
    *endpoint(_CHARACTER + "fallout/", post=does(by_hand.add_fallout_by_hand, reads.added_by_hand)),
    *endpoint(_CHARACTER + "wounds/", post=does(by_hand.add_wound_by_hand, reads.added_by_hand)),
    *endpoint("fallout/<int:id>/", patch=fallout.name_fallout),
    *endpoint("fallout/<int:id>/resolve/", post=fallout.resolve_fallout),
    *endpoint("fallout/<int:id>/by-hand/", post=by_hand.set_fallout_by_hand),
    *endpoint("fallout/<int:id>/instead/", post=fallout.trade_fallout),
    *endpoint(_ITEM + "use/", post=gear.use_item),
    *endpoint(_ITEM + "refill/", post=gear.refill_item),
    *endpoint(_ITEM + "favour/", post=does(bonds.ask_favour, reads.check)),
    *endpoint(_ITEM + "return-favour/", post=bonds.return_favour),
    *endpoint(_ITEM + "by-hand/", post=bonds.set_bond_by_hand),
    *endpoint("wounds/<int:id>/", patch=wounds.describe_wound),
    *endpoint("wounds/<int:id>/treatment/", post=wounds.treat_wound),
    *endpoint("wounds/<int:id>/by-hand/", post=by_hand.set_wound_by_hand),
    *endpoint("companions/<int:id>/damage/", post=fights.damage_companion),
    *endpoint("companions/<int:id>/by-hand/", post=by_hand.set_companion_by_hand),
    *endpoint(_NPC + "damage/", post=fights.damage_npc),
    *endpoint(_NPC + "wound/", post=fights.wound_npc),
    *endpoint(_NPC + "wound/put-off/", post=fights.put_off_npc_wound),
    *endpoint(_NPC + "by-hand/", post=fights.set_npc_by_hand),
    *endpoint(_PROMPT + "settle/", post=costs.settle_cost),
    *endpoint(_PROMPT + "settle-all/", post=costs.settle_costs_alike),
    *endpoint(_PROMPT + "risks/", get=reads.get_risks),
    *endpoint(_PROMPT + "attack/", post=fights.apply_attack),
    *endpoint(_PROMPT + "roll/", post=does(checks.answer_roll_request, reads.check)),
    *endpoint(_PROMPT + "allow/", post=asks.allow),
    *endpoint(_PROMPT + "fate/", post=fights.choose_fate),
    *endpoint(_PROMPT + "world-note/", post=recovery.note_world),
    *endpoint(_PROMPT + "dismiss/", post=prompts.dismiss_prompt),
]

pages = [
    path(_EVENT + "bonus/dialog/", dialogs.bonus_dialog, name="bonus_dialog"),
    path(_ITEM + "dialog/", dialogs.item_dialog, name="item_dialog"),
    path(_ITEM + "favour/dialog/", dialogs.favour_dialog, name="favour_dialog"),
    path(_ITEM + "favour/odds/", odds.favour_odds, name="favour_odds"),
    path("campaigns/<int:id>/rules/", views.rules, name="rules"),
    path(_CHARACTER + "odds/", odds.check_odds, name="check_odds"),
    path("wounds/<int:id>/dialog/", dialogs.wound_dialog, name="wound_dialog"),
    path("fallout/<int:id>/dialog/", dialogs.fallout_dialog, name="fallout_dialog"),
    path("companions/<int:id>/dialog/", dialogs.companion_dialog, name="companion_dialog"),
    path(_PROMPT + "dialog/", dialogs.prompt_dialog, name="prompt_dialog"),
    path(_PROMPT + "odds/", odds.request_odds, name="request_odds"),
]
