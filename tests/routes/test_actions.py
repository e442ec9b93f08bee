"""What holds for every action."""

import json

import pytest

from campaigns.log.events import KINDS
from tests.party import everything, rolled_back, state_of_play
from tests.scene import ACTIONS
from tests.sheets.transfer.calls import assert_round_trip

pytestmark = pytest.mark.django_db

NEVER_RIGHT = [[[]], "\ud800", "x" * 50_001, {"\ud800": []}]
SOMETIMES_RIGHT = [None, "", "\0", "a\0", -1, 10**20, 1.5, True]
FIELDS = [(name, *field) for name in ACTIONS for field in ACTIONS[name].takes().fields.items()]
CORRECTIONS = ["correct_check", "correct_harm", "back_to_original"]
# What goes along with a picture or with notes is a form's text, and can hold no other value.
IN_JSON = [each for each in FIELDS if each[0] != "add_picture_to_text" and each[1] != "hold_back"]
# Actions share most of their fields. Each distinct one meets every value once.
DISTINCT = {(field, type(kind)): (name, field) for name, field, kind in IN_JSON}.values()


@pytest.mark.parametrize("name", ACTIONS)
def test_a_repeated_key_returns_the_first_answer_and_changes_nothing(scene, name):
    method, example = scene.prepare(name)
    first = scene.gm.succeed(method, example.path, example.body, key="once")
    after_first = everything()
    assert scene.gm.succeed(method, example.path, example.body, key="once") == first
    assert everything() == after_first


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ACTIONS)
def test_what_it_records_can_be_exported_and_imported(scene, name):
    method, example = scene.prepare(name)
    scene.gm.succeed(method, example.path, example.body)
    assert_round_trip(scene.row)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({name for name, *_field in FIELDS}))
def test_every_bad_field_is_named_and_nothing_changes(scene, name):
    method, example = scene.prepare(name)
    body = {field: [[]] for field in ACTIONS[name].takes().fields}
    assert scene.gm.refused(400, example.path, method, **body).keys() == body.keys()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "field"), DISTINCT)
def test_an_odd_value_is_taken_or_refused_but_never_breaks_the_server(scene, name, field):
    method, example = scene.prepare(name)
    for value in NEVER_RIGHT:
        response = scene.gm.send(method, example.path, {**example.body, field: value})
        assert (response.status_code, list(response.json())) == (400, [field])
    for value in SOMETIMES_RIGHT:
        with rolled_back():
            response = scene.gm.send(method, example.path, {**example.body, field: value})
            assert response.status_code in (200, 201, 400, 409)


@pytest.mark.slow
def test_every_kind_of_play_is_undone_exactly(scene):
    covered = set()
    paths = (scene.examples[name].path for name in CORRECTIONS)
    corrected = {path: path.rsplit("/", 2)[0] + "/" for path in paths}

    def do_and_undo(method, path, body):
        before, last = state_of_play(), scene.row.events.latest("seq").seq
        if (method, path) == ("PATCH", scene.mourned + "fate/"):
            # The undo of a changed fate leaves it unnamed, which `test_fates.py` shows.
            return
        if path in corrected:
            # Its undo takes back the new version, and leaves the old one undone.
            with rolled_back():
                scene.gm.post(corrected[path] + "undo/")
                before = state_of_play()
        scene.gm.succeed(method, path, body)
        events = list(scene.row.events.filter(seq__gt=last).order_by("-seq"))
        assert any(event.data.get("corrects") for event in events) == (path in corrected)
        play = [event for event in events if KINDS[event.kind].is_play]
        for event in play:
            covered.add(event.kind)
            scene.undo({"seq": event.seq})
        if play:
            # Starting or ending a session is final, but its steps are not.
            changed = {change["object"] for event in play for change in event.changes}
            after = state_of_play()
            for table in before if play == events or path in corrected else changed:
                assert after[table] == before[table], path

    for name in ACTIONS:
        with rolled_back():
            method, example = scene.prepare(name)
            do_and_undo(method, example.path, example.body)
    do_and_undo("POST", scene.campaign + "chat/", {"text": "/r 2d6"})
    do_and_undo("POST", scene.campaign + "chat/", {"text": "/w Anna Run"})
    do_and_undo("POST", scene.campaign + "regeneration/", {"npcs": [scene.foe_id]})
    scene.anna.post(scene.bond + "favour/", faces=[3])
    do_and_undo("POST", scene.prompt("cost") + "settle/", {"amount": 2})
    sheet = {"name": "Ilka", "advances": [{"tier": "low"}]}
    file = {"format": "zwielicht-character", "format_version": 3, "character": sheet}
    do_and_undo("POST", scene.campaign + "characters/import/", {"text": json.dumps(file)})
    assert covered == {kind for kind, shape in KINDS.items() if shape.is_play}


ON_THE_HERO = [
    *("give_stress", "give_damage", "give_harm", "settle_cost", "relieve", "refresh", "allow"),
    *("lay_low", "new_scene", "regenerate", "treat_wound", "resolve_fallout", "damage_companion"),
    *("set_character_by_hand", "set_wound_by_hand", "set_fallout_by_hand", "set_companion_by_hand"),
    *("add_wound_by_hand", "add_fallout_by_hand"),
]
ON_THE_FOE = [
    *("damage_npc", "apply_attack", "wound_npc", "put_off_npc_wound", "set_npc_by_hand"),
    "put_npcs_away",
]


@pytest.mark.parametrize("name", ON_THE_HERO + ON_THE_FOE)
def test_later_play_on_the_same_target_blocks_an_undo_until_it_is_undone_itself(scene, name):
    method, example = scene.prepare(name)
    before = state_of_play()
    earlier = scene.gm.succeed(method, example.path, example.body)
    if name in ON_THE_HERO:
        later = scene.gm.post(scene.hero + "by-hand/", stress={"silver": 77})
    else:
        later = scene.gm.post(scene.foe + "by-hand/", wound_bonus=19)
    refusal = scene.gm.refused(409, scene.event(earlier) + "undo/")
    assert (refusal["blocked_by"], refusal["entry"]) == (later["seq"], later["entry"])
    assert f"Entry {later['entry']} " in refusal["detail"]
    scene.undo(later), scene.undo(earlier)
    assert state_of_play() == before


# Each makes something that can be corrected, and names the correction.
TO_CORRECT = {
    "a check with its cost": ("correct-check/", {"difficulty": 2, "faces": []}),
    "stress with fallout": ("correct-harm/", {"track": "silver"}),
    "damage with a wound": ("correct-harm/", {"amount": 1}),
}


def play_to_correct(party, what):
    if what == "stress with fallout":
        return party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[1])
    if what == "damage with a wound":
        return party.gm.post(party.hero + "damage/", amount=9)
    roll = party.check(6)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=2, faces=[10])
    return roll


def as_played():
    """Rows that a correction makes again have new numbers, and so have their events."""
    return {
        name: [{k: v for k, v in row.items() if k not in ("id", "origin")} for row in table]
        for name, table in state_of_play().items()
    }


@pytest.mark.parametrize("what", TO_CORRECT)
def test_a_correction_goes_back_to_the_original_and_is_undone_exactly(scene, what):
    route, body = TO_CORRECT[what]
    before = state_of_play()
    original = play_to_correct(scene, what)
    at_first = as_played()
    corrected = scene.gm.post(scene.event(original) + route, **body)
    assert as_played() != at_first
    again = scene.gm.post(scene.event(corrected) + "back-to-original/")
    assert as_played() == at_first
    scene.undo(again)
    assert state_of_play() == before


@pytest.mark.parametrize("what", TO_CORRECT)
def test_later_play_blocks_a_correction_and_its_undo_as_it_blocks_any_undo(scene, what):
    route, body = TO_CORRECT[what]

    def assert_blocked(event, *attempts):
        later = scene.gm.post(scene.hero + "by-hand/", stress={"silver": 77})
        for attempt in attempts:
            assert scene.gm.refused(409, scene.event(event) + attempt)["blocked_by"] == later["seq"]
        scene.undo(later)

    before = state_of_play()
    original = play_to_correct(scene, what)
    assert_blocked(original, "undo/", route)
    corrected = scene.gm.post(scene.event(original) + route, **body)
    assert_blocked(corrected, "undo/", route, "back-to-original/")
    scene.undo(corrected)
    assert state_of_play() == before
