import re

import pytest
from django.urls import reverse

from campaigns import limits
from tests.party import Party, state_of_play
from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_recap import told
from tests.sheets.sessions.test_sessions import start


def filled(party, clock):
    return party.gm.get(clock)["filled"]


def settle(party, clock_id, amount=1, **values):
    return party.gm.post(party.prompt("cost") + "settle/", clock=clock_id, amount=amount, **values)


def test_a_clock_stops_when_it_is_empty_or_full(party):
    clock = new_clock(party, segments=4)[1]
    moves = [party.gm.post(clock + "tick/", **body)["data"] for body in ({}, {"by": 9})]
    assert "full already" in party.gm.refused(409, clock + "tick/")["detail"]
    moves.append(party.gm.post(clock + "tick/", by=-99)["data"])
    assert "empty already" in party.gm.refused(409, clock + "tick/", by=-1)["detail"]
    assert [(move["by"], move["filled"]) for move in moves] == [(1, 1), (3, 4), (-4, 0)]


@pytest.mark.parametrize("segments", [1, 13, "six", None, 2.5])
def test_a_clock_has_two_to_twelve_segments(party, segments):
    refusal = party.gm.refused(400, party.campaign + "clocks/", name="X", segments=segments)
    assert list(refusal) == ["segments"]


def test_a_tick_by_nothing_or_on_a_clock_that_is_put_away_is_refused(party):
    clock = new_clock(party)[1]
    assert list(party.gm.refused(400, clock + "tick/", by=0)) == ["by"]
    party.gm.post(clock + "put-away/")
    party.gm.refused(409, clock + "tick/")
    party.gm.post(clock + "hide/")
    assert party.gm.post(clock + "tick/")["data"]["filled"] == 1


def test_the_limit_holds_for_new_clocks_and_for_an_undone_deletion(party, monkeypatch):
    monkeypatch.setattr(limits, "CLOCKS", 1)
    deleted = party.gm.delete(new_clock(party)[1])
    new_clock(party)
    assert (
        "1 clocks"
        in party.gm.refused(409, party.campaign + "clocks/", name="X", segments=2)["detail"]
    )
    party.gm.refused(409, party.event(deleted) + "undo/")


def test_players_learn_of_a_clock_when_it_is_revealed_but_never_of_its_earlier_ticks(party):
    clock_id, clock = new_clock(party)
    tick = party.gm.post(clock + "tick/", by=2)
    assert party.anna.list(party.campaign + "clocks/") == []
    assert pushed(party, party.anna, tick) == ""
    party.anna.refused(404, clock, "GET")
    party.gm.post(clock + "reveal/")
    party.gm.refused(409, clock + "reveal/")
    seen = {"id": clock_id, "name": "The raid", "segments": 6, "filled": 2}
    assert party.anna.list(party.campaign + "clocks/") == [seen]
    assert [e["kind"] for e in party.log(party.anna) if "clock" in e["kind"]] == ["clock_placed"]


def test_an_undone_tick_fits_a_clock_that_has_lost_segments(party):
    clock = new_clock(party)[1]
    party.gm.post(clock + "tick/", by=5)
    back = party.gm.post(clock + "tick/", by=-1)
    party.gm.patch(clock, segments=3)
    party.undo(back)
    assert filled(party, clock) == 3


def test_a_cost_that_found_the_clock_full_blocks_the_undo_of_the_one_that_filled_it(party):
    clock_id, clock = new_clock(party, hidden=False)
    check = party.check(3)
    first, second = party.gm.post(clock + "tick/", by=6), settle(party, clock_id)
    refusal = party.gm.refused(409, party.event(first) + "undo/")
    assert refusal["blocked_by"] == second["seq"]
    assert refusal["detail"].startswith(f"One step of entry {check['seq']} ")


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize(("face", "steps"), [(1, 4), (3, 2), (7, 2)])
def test_a_cost_moves_a_clock_doubled_for_a_critical_failure(party, hidden, face, steps):
    clock_id, clock = new_clock(party, hidden=hidden)
    party.check(face)
    before = state_of_play()
    settled = settle(party, clock_id, "d3", faces=[2])
    assert (filled(party, clock), party.waiting(), party.marks()) == (steps, [], {})
    party.undo(settled)
    assert (state_of_play(), filled(party, clock)) == (before, 0)


def test_a_cost_needs_one_track_or_one_clock_of_this_campaign(party):
    clock_id = new_clock(party)[0]
    foreign_id = new_clock(Party())[0]
    party.check(3)
    path = party.prompt("cost") + "settle/"
    assert list(party.gm.refused(400, path, amount=1)) == ["track"]
    assert list(party.gm.refused(400, path, amount=1, track="mind", clock=clock_id)) == ["clock"]
    assert list(party.gm.refused(400, path, amount=1, clock=foreign_id)) == ["clock"]
    assert list(party.gm.refused(400, path, amount=1, clock=clock_id, faces=[1])) == ["faces"]


@pytest.mark.parametrize("secret", [False, True])
def test_a_cost_on_a_hidden_clock_looks_exactly_like_a_waived_one(party, secret):
    clock_id = new_clock(party)[0]

    def seen_by_players(answer):
        party.check(3, secret=secret)
        answered = answer()
        seen = []
        for event in (answered, party.undo(answered)):
            seen += [pushed(party, who, event) for who in (party.anna, party.ben)]
        seen += [e for e in party.log(party.anna) if e["seq"] >= answered["seq"]]
        return re.sub(r"\d+", "0", repr(seen))

    waived = seen_by_players(lambda: party.gm.post(party.prompt("cost") + "dismiss/"))
    party.gm.post(party.prompt("cost") + "dismiss/")
    assert seen_by_players(lambda: settle(party, clock_id, "d3")) == waived


@pytest.mark.parametrize("hidden", [True, False])
def test_a_corrected_check_moves_the_clock_again_with_the_same_die(party, hidden):
    clock_id, clock = new_clock(party, hidden=hidden)
    check = party.check(3)
    settle(party, clock_id, "d3", faces=[3])
    party.gm.post(party.event(check) + "correct-check/", difficulty=1)
    assert (filled(party, clock), party.waiting()) == (6, [])


def test_the_recap_tells_of_revealed_clocks_only(party):
    session = start(party)
    party.gm.post(new_clock(party, "The ritual")[1] + "tick/")
    clock = new_clock(party, segments=2, hidden=False)[1]
    for _tick in range(2):
        party.gm.post(clock + "tick/")
    assert told(party, session) == [
        "The clock “The raid” stands at 0 of 2.",
        "The clock “The raid” stands at 1 of 2.",
        "The clock “The raid” is full.",
    ]


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "put-away/")])
def test_a_cost_that_returns_to_a_clock_that_has_gone_stays_open(party, method, path):
    clock_id, clock = new_clock(party)
    check = party.check(3)
    settle(party, clock_id)
    easier = party.gm.post(party.event(check) + "correct-check/", skill="Fight", faces=[9])
    party.gm.succeed(method, clock + path)
    party.gm.post(party.event(easier) + "back-to-original/")
    assert party.waiting() == ["cost"]


def test_fewer_segments_lose_no_step_unless_the_clock_has_moved_since(party):
    clock = new_clock(party, segments=8)[1]
    party.gm.post(clock + "tick/", by=6)

    def resized(*sizes):
        return [party.gm.patch(clock, segments=size) and filled(party, clock) for size in sizes]

    assert resized(4, 5, 2, 8, 4) == [4, 5, 2, 6, 4]
    back = party.gm.post(clock + "tick/", by=-1)
    assert resized(8) == [3]
    party.undo(back)
    assert filled(party, clock) == 4


def test_a_cost_is_offered_no_full_clock(party):
    (full, path), (free, _path) = new_clock(party, segments=4), new_clock(party)
    party.gm.post(path + "tick/", by=4), party.check(3)
    address = reverse("clock_cost_dialog", args=[party.prompt("cost").split("/")[1]])
    states = re.findall(r'name="clock" value="(\d+)" (\w+)', party.gm.browser().get(address).text)
    assert states == [(str(full), "disabled"), (str(free), "checked")]


def test_a_blocked_undo_offers_a_correction_by_hand_only_where_there_is_one(party):
    clock = new_clock(party)[1]
    ticks = [party.gm.post(clock + "tick/") for _each in range(2)]
    hits = [party.gm.post(party.hero + "damage/", amount=1) for _each in range(2)]

    def is_offered(event):
        return party.gm.refused(409, party.event(event) + "undo/")["by_hand"]

    assert (is_offered(ticks[0]), is_offered(hits[0])) == (False, True)
    party.gm.delete(party.hero)
    assert not is_offered(hits[0])
