import pytest

from campaigns import limits
from sheets.models import Npc
from tests.party import state_of_play
from tests.sheets.clocks.examples import new_clock


def test_undoing_a_check_takes_its_whole_chain_back_and_strikes_it_through(party):
    npc, _path = party.npc(toughness=1)
    before = state_of_play()
    roll = party.check(6, npc=npc, weapon="unarmed")
    settled = party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=4, faces=[1])
    party.gm.patch(f"fallout/{settled['data']['fallout']['id']}/", description="Named since")
    party.anna.post(party.prompt("attack") + "attack/")
    party.anna.post(party.prompt("fate") + "fate/", fate="dead")
    party.undo(roll)
    assert state_of_play() == before
    undone = [event["kind"] for event in party.log(party.ben) if event["undone"]]
    assert undone == ["check", "stress", "npc_damage", "fate"]


def test_an_undone_settlement_reopens_its_cost(party):
    party.check(3)
    party.undo(party.gm.post(party.prompt("cost") + "settle/", track="toughness", amount=9))
    assert (party.waiting(), party.sheet("wounds")) == (["cost"], [])


def test_only_standing_play_can_be_undone(party):
    roll = party.check(9)
    for event in (party.undo(roll), roll, party.anna.patch(party.hero, notes="An edit")):
        party.gm.refused(409, party.event(event) + "undo/")


def test_play_on_somebody_else_and_later_rolls_do_not_block(party):
    hit = party.gm.post(party.hero + "damage/", amount=2)
    party.gm.post(party.friend + "damage/", amount=1)
    party.check(3)
    party.undo(hit)
    assert (party.sheet("toughness"), party.gm.get(party.friend)["toughness"]) == (5, 4)


def test_a_return_cannot_be_undone_once_the_character_has_rolled(party):
    party.gm.post(party.hero + "by-hand/", out=True)
    back = party.gm.post(party.hero + "bring-back/")
    roll = party.check(3)
    assert party.gm.refused(409, party.event(back) + "undo/")["blocked_by"] == roll["seq"]


def test_armour_marks_come_back_only_as_far_as_the_armour_reaches(party):
    party.anna.patch(party.hero, armour=3)
    party.gm.post(party.hero + "stress/", track="blood", amount=3)
    cleared = party.gm.post(party.campaign + "new-scene/")
    party.anna.patch(party.hero, armour=1)
    party.undo(cleared)
    assert party.sheet("armour_marked") == 1


@pytest.mark.parametrize(("maximum", "left"), [(2, 1), (3, 1), (4, 1), (9, 6)])
def test_after_a_new_maximum_an_undo_never_takes_the_last_point(party, maximum, left):
    _id, npc = party.npc()
    hits = []
    for target in (party.hero, npc):
        party.gm.post(target + "damage/", amount=3)
        hits.append(party.gm.post(target + "damage/", amount=1))
    party.configure(base_toughness=maximum)
    party.gm.patch(npc, max_toughness=maximum)
    for hit in hits:
        party.undo(hit)
    assert (party.sheet("toughness"), party.gm.get(npc)["toughness"]) == (left, left)


@pytest.mark.parametrize("maximum", [2, 9])
def test_after_a_new_maximum_an_undone_revival_leaves_an_npc_out(party, maximum):
    _id, npc = party.npc()
    party.gm.post(npc + "damage/", amount=6)
    revived = party.gm.post(npc + "by-hand/", toughness=6)
    party.gm.patch(npc, max_toughness=maximum)
    party.undo(revived)
    assert (party.gm.get(npc)["out"], party.waiting()) == (True, ["fate"])


def test_an_undone_deletion_needs_room(party, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    deleted = party.anna.delete(party.hero)
    party.anna.post(party.campaign + "characters/", name="Successor")
    party.gm.refused(409, party.event(deleted) + "undo/")


@pytest.mark.exhaustive
def test_putting_a_thousand_npcs_away_can_be_undone(party):
    crowd = (
        Npc(campaign=party.row, name="Extra", max_toughness=3, hidden=False) for _ in range(1000)
    )
    Npc.objects.bulk_create(crowd)
    party.undo(party.gm.post(party.campaign + "npcs/put-away/"))
    assert not Npc.objects.filter(put_away=True).exists()


def test_undoing_a_hidden_clocks_tick_opens_the_cost_that_it_settled(party):
    def seen_after_undoing(**settlement):
        party.gm.post(party.prompt("cost") + "settle-all/", **settlement)
        party.undo(party.log(party.gm)[-1])
        waiver, undone = party.log(party.anna)[-2:]
        return waiver["undone"], undone["follows"] == waiver["seq"], party.waiting(party.anna)

    clock_id, clock = new_clock(party)
    party.check(3)
    assert seen_after_undoing(clock=clock_id, amount=2) == (True, True, ["cost"])
    assert seen_after_undoing(waive=True) == (True, True, ["cost"])
    assert party.gm.get(clock)["filled"] == 0
