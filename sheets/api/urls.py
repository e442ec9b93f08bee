from campaigns.api import campaigns
from campaigns.api.endpoints import does, endpoint
from sheets.actions import (
    asks,
    by_hand,
    campaign,
    characters,
    checks,
    companions,
    corrections,
    fallout,
    fights,
    harm,
    items,
    npcs,
    portraits,
    prompts,
    recovery,
    sessions,
    undo,
    wounds,
)
from sheets.api import answers, reads

_CAMPAIGN = "campaigns/<int:id>/"
_EVENT = "campaigns/<int:id>/events/<int:seq>/"
_CHARACTER = "characters/<int:id>/"
_NPC = "npcs/<int:id>/"
_PROMPT = "prompts/<int:id>/"

urlpatterns = [
    *endpoint("campaigns/", get=campaigns.list_campaigns, post=reads.create_campaign),
    *endpoint(_CAMPAIGN, get=campaigns.get_campaign, patch=campaign.edit_campaign),
    *endpoint(
        _CAMPAIGN + "characters/",
        get=reads.list_characters,
        post=does(characters.create_character, answers.character, status=201),
    ),
    *endpoint(
        _CAMPAIGN + "npcs/",
        get=reads.list_npcs,
        post=does(npcs.create_npc, answers.npc, status=201),
    ),
    *endpoint(_CAMPAIGN + "npcs/put-away/", post=npcs.put_npcs_away),
    *endpoint(_CAMPAIGN + "deleted/", get=reads.list_deleted),
    *endpoint(_CAMPAIGN + "prompts/", get=reads.list_prompts),
    *endpoint(_CAMPAIGN + "roll-requests/", post=checks.request_roll),
    *endpoint(_CAMPAIGN + "lay-low/", post=recovery.lay_low),
    *endpoint(_CAMPAIGN + "new-scene/", post=recovery.new_scene),
    *endpoint(_CAMPAIGN + "regeneration/", post=wounds.regenerate),
    *endpoint(
        _CAMPAIGN + "sessions/",
        get=reads.list_sessions,
        post=does(sessions.start_session, answers.created, status=201),
    ),
    *endpoint(_EVENT + "undo/", post=undo.undo),
    *endpoint(_EVENT + "reveal/", post=undo.reveal),
    *endpoint(_EVENT + "correct-check/", post=does(corrections.correct_check, answers.check)),
    *endpoint(_EVENT + "correct-harm/", post=corrections.correct_harm),
    *endpoint(
        _CHARACTER,
        get=reads.get_character,
        patch=characters.edit_character,
        delete=characters.delete_character,
    ),
    *endpoint(_CHARACTER + "restore/", post=characters.restore_character),
    *endpoint(_CHARACTER + "claim/", post=characters.claim_character),
    *endpoint(_CHARACTER + "owner/", post=characters.give_character),
    *endpoint(_CHARACTER + "traits/", post=characters.set_trait),
    *endpoint(_CHARACTER + "items/", post=does(items.add_item, answers.created, status=201)),
    *endpoint(
        _CHARACTER + "companions/", post=does(companions.add_companion, answers.created, status=201)
    ),
    *endpoint(
        _CHARACTER + "portrait/",
        get=reads.get_portrait,
        post=portraits.set_portrait,
        delete=portraits.remove_portrait,
    ),
    *endpoint(_CHARACTER + "odds/", get=reads.get_odds),
    *endpoint(_CHARACTER + "checks/", post=does(checks.roll_check, answers.check)),
    *endpoint(_CHARACTER + "stress/", post=harm.give_stress),
    *endpoint(_CHARACTER + "damage/", post=harm.give_damage),
    *endpoint(_CHARACTER + "harm/", post=harm.give_harm),
    *endpoint(_CHARACTER + "asks/", post=asks.ask),
    *endpoint(_CHARACTER + "relief/", post=recovery.relieve),
    *endpoint(_CHARACTER + "refresh/", post=recovery.refresh),
    *endpoint(_CHARACTER + "bring-back/", post=wounds.bring_back),
    *endpoint(_CHARACTER + "by-hand/", post=by_hand.set_character_by_hand),
    *endpoint(_CHARACTER + "fallout/", post=by_hand.add_fallout_by_hand),
    *endpoint(_CHARACTER + "wounds/", post=by_hand.add_wound_by_hand),
    *endpoint("items/<int:id>/", patch=items.edit_item, delete=items.remove_item),
    *endpoint("fallout/<int:id>/", patch=fallout.name_fallout),
    *endpoint("fallout/<int:id>/resolve/", post=fallout.resolve_fallout),
    *endpoint("fallout/<int:id>/by-hand/", post=by_hand.set_fallout_by_hand),
    *endpoint("wounds/<int:id>/", patch=wounds.describe_wound),
    *endpoint("wounds/<int:id>/treatment/", post=wounds.treat_wound),
    *endpoint("wounds/<int:id>/by-hand/", post=by_hand.set_wound_by_hand),
    *endpoint(
        "companions/<int:id>/", patch=companions.edit_companion, delete=companions.remove_companion
    ),
    *endpoint("companions/<int:id>/damage/", post=companions.damage_companion),
    *endpoint("companions/<int:id>/by-hand/", post=by_hand.set_companion_by_hand),
    *endpoint(
        "companions/<int:id>/states/", post=does(companions.add_state, answers.created, status=201)
    ),
    *endpoint("states/<int:id>/", patch=companions.edit_state, delete=companions.remove_state),
    *endpoint(_NPC, get=reads.get_npc, patch=npcs.edit_npc, delete=npcs.delete_npc),
    *endpoint(_NPC + "restore/", post=npcs.restore_npc),
    *endpoint(_NPC + "place/", post=npcs.place_npc),
    *endpoint(_NPC + "copies/", post=npcs.copy_npc),
    *endpoint(_NPC + "damage/", post=fights.damage_npc),
    *endpoint(_NPC + "wound/", post=fights.wound_npc),
    *endpoint(_NPC + "wound/put-off/", post=fights.put_off_npc_wound),
    *endpoint(_NPC + "by-hand/", post=fights.set_npc_by_hand),
    *endpoint(_PROMPT + "settle/", post=harm.settle_cost),
    *endpoint(_PROMPT + "attack/", post=fights.apply_attack),
    *endpoint(_PROMPT + "roll/", post=does(checks.answer_roll_request, answers.check)),
    *endpoint(_PROMPT + "allow/", post=asks.allow),
    *endpoint(_PROMPT + "fate/", post=fights.choose_fate),
    *endpoint(_PROMPT + "world-note/", post=recovery.note_world),
    *endpoint(_PROMPT + "dismiss/", post=prompts.dismiss_prompt),
    *endpoint("sessions/<int:id>/", get=reads.get_recap, patch=sessions.rename_session),
    *endpoint("sessions/<int:id>/markdown/", get=reads.get_recap_markdown),
    *endpoint("sessions/<int:id>/end/", post=sessions.end_session),
]
