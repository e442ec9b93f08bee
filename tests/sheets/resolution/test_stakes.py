"""A request names what its check will cost, and the GM settles by that."""

import pytest

from tests.party import state_of_play
from tests.sheets.clocks.examples import new_clock
from tests.sheets.transfer.calls import assert_round_trip

MIND = {"track": "mind", "amount": "d6"}
DAMAGE = {"track": "toughness", "amount": 2}


def ask(party, stakes=MIND, **terms):
    terms.setdefault("characters", [party.hero_id])
    return party.gm.post(party.campaign + "roll-requests/", stakes=stakes, **terms)


def answer(party, *faces, **choices):
    return party.gm.post(party.prompt("roll_request") + "roll/", faces=faces, **choices)


def settle(party, **values):
    return party.gm.post(party.prompt("cost") + "settle/", **values)


def screen(party, person):
    return person.browser().get(f"/{party.campaign}", follow=True).text


@pytest.mark.parametrize(("face", "marks"), [(3, 4), (6, 4), (1, 8)])
def test_stakes_settle_a_cost_and_a_critical_failure_doubles_them(party, face, marks):
    ask(party)
    (request,) = party.anna.list(party.campaign + "prompts/")
    assert request["origin"]["data"]["stakes"] == MIND
    answer(party, face)
    settle(party, stakes=True, faces=[4, 10])
    assert (party.marks(), party.waiting()) == ({"mind": marks}, [])


def test_damage_can_be_at_stake(party):
    ask(party, DAMAGE)
    assert "Stakes: 2 damage" in screen(party, party.anna)
    answer(party, 3)
    settle(party, stakes=True)
    assert party.sheet("toughness") == party.sheet("max_toughness") - 2


def test_the_gm_can_settle_otherwise_and_only_once(party):
    ask(party)
    answer(party, 3)
    cost = party.prompt("cost") + "settle/"
    party.anna.refused(403, cost, stakes=True)
    party.gm.post(cost, stakes=False, track="silver", amount=1, faces=[10])
    party.gm.refused(409, cost, stakes=True)
    assert party.marks() == {"silver": 1}


def test_stakes_go_with_no_other_way_of_settling(party):
    ask(party)
    answer(party, 3)
    others = {"track": "mind", "amount": 1, "weapon": True, "clock": new_clock(party)[0]}
    for name, value in others.items():
        both = {"stakes": True, name: value}
        assert "stakes" in party.gm.refused(400, party.prompt("cost") + "settle/", **both)


def test_a_cost_without_stakes_cannot_be_settled_by_them(party):
    bond = party.anna.post(party.hero + "items/", kind="bond", name="Guild")["id"]
    ask(party, None)
    for roll in (
        lambda: answer(party, 3),
        lambda: party.check(3),
        lambda: party.anna.post(f"items/{bond}/favour/", faces=[3]),
    ):
        roll()
        assert "stakes" in party.gm.refused(400, party.prompt("cost") + "settle/", stakes=True)


@pytest.mark.parametrize(
    "stakes",
    [
        {},
        {"track": "mind"},
        {"amount": "d6"},
        {"track": "gold", "amount": 1},
        {"track": "mind", "amount": 0},
        {"track": "mind", "amount": "d20"},
        MIND | {"pierce": True},
        True,
        "mind",
    ],
)
def test_incomplete_or_impossible_stakes_are_refused(party, stakes):
    assert "stakes" in party.gm.refused(400, party.campaign + "roll-requests/", stakes=stakes)


def test_damage_is_no_longer_at_stake_once_toughness_is_off(party):
    ask(party, DAMAGE, characters=[party.hero_id, party.friend_id])
    answer(party, 3)
    offers = {"by-stakes": party.gm, "at-stake": party.anna}
    before = {mark: screen(party, person).count(mark) for mark, person in offers.items()}
    party.configure(toughness=False)
    for mark, person in offers.items():
        assert screen(party, person).count(mark) == before[mark] - 1
    party.gm.refused(409, party.campaign + "roll-requests/", stakes=DAMAGE)
    party.gm.refused(409, party.prompt("cost") + "settle/", stakes=True)
    settle(party, track="blood", amount=1)


def test_without_toughness_a_cost_and_its_advice_have_no_word_of_damage(party):
    party.check(3)
    pages = ["", "dialogs/request/", "rules/"]
    pages = [f"/{party.campaign}{page}" for page in pages] + [f"/{party.hero}dialogs/harm/"]
    for toughness in (True, False):
        party.configure(toughness=toughness)
        for page in pages:
            text = party.gm.browser().get(page).text
            assert ("maim or kill" in text, "serious" in text) == (toughness, True), page


def test_the_stakes_hold_for_a_whole_group_and_its_helpers(party):
    spare = party.gm.post(party.campaign + "characters/", name="Spare")["id"]
    ask(party, characters=[party.hero_id, party.friend_id])
    answer(party, 3, 3, helpers=[spare])
    answer(party, 1)
    dice = [1, 10, 2, 10, 3, 10]
    party.gm.post(party.prompt("cost") + "settle-all/", stakes=True, faces=dice)
    sheets = [party.gm.get(path) for path in (party.friend, f"characters/{spare}/", party.hero)]
    assert [sheet["stress"]["mind"] for sheet in sheets] == [1, 2, 6]


def test_the_stakes_of_a_secret_request_reach_neither_a_helper_nor_the_table(party):
    ask(party, {"track": "reputation", "amount": 77}, secret=True)
    roll = answer(party, 3, 3, helpers=[party.friend_id])
    party.gm.post(party.event(roll) + "reveal/")
    assert "Stakes: 77" in screen(party, party.anna)
    assert "Stakes: 77" not in screen(party, party.ben)
    seen = party.log(party.ben) + [p["origin"] for p in party.ben.list(party.campaign + "prompts/")]
    assert roll["seq"] in {event["seq"] for event in seen}
    assert not any(event["data"].get("stakes") for event in seen)


def test_the_stakes_outlast_a_correction_and_an_undo(party):
    ask(party)
    asked = state_of_play()
    roll = answer(party, 8)
    harder = party.gm.post(party.event(roll) + "correct-check/", difficulty=1)
    party.undo(settle(party, stakes=True, faces=[4, 10]))
    settle(party, stakes=True, faces=[2, 10])
    assert party.marks() == {"mind": 2}
    party.undo(harder)
    assert state_of_play() == asked
    assert answer(party, 3)["data"]["stakes"] == MIND


def test_the_stakes_use_the_tables_own_word_for_a_track(party):
    ask(party)
    party.configure(track_names={"mind": "<Nerves>"})
    assert "Stakes: d6 stress on &lt;Nerves&gt;" in screen(party, party.anna)
    answer(party, 3)
    assert "<Nerves>" not in screen(party, party.gm)


def test_the_stakes_are_exported_and_imported(party):
    ask(party)
    answer(party, 3)
    ask(party, DAMAGE)
    assert_round_trip(party.row)
