"""Two people do the same thing at once: it counts once, and the second learns who was first."""

import re

import pytest

from tests.factories import MemberFactory
from tests.party import Person
from tests.pushes import pushed


@pytest.fixture
def olga(party):
    return Person(MemberFactory(campaign=party.row, gm=True, name="Olga"))


def last_seq(party):
    return party.log(party.gm)[-1]["seq"]


def test_whoever_answers_a_prompt_too_late_is_told_who_was_first(party, olga):
    party.check(3)
    cost = party.prompt("cost")
    first = party.gm.post(cost + "settle/", track="mind", amount=1)
    told = {"detail": "Greta has already dealt with that.", "done_in": first["seq"]}
    assert olga.refused(409, cost + "dismiss/") == told
    assert party.gm.refused(409, cost + "dismiss/")["detail"] == "You have already dealt with that."
    party.undo(first)
    olga.post(cost + "dismiss/")
    assert party.gm.refused(409, cost + "dismiss/")["detail"].startswith("Olga ")


def test_the_push_that_takes_a_prompt_away_says_who_answered_it(party, olga):
    party.check(3)
    answer = party.gm.post(party.prompt("cost") + "dismiss/")
    assert "data-gone>Greta has already dealt with that.</li>" in pushed(party, olga, answer)
    assert "data-gone></li>" in pushed(party, party.gm, answer)


def test_a_player_is_not_told_of_an_action_that_only_gms_see(party):
    npc = party.npc()[1]
    party.gm.post(npc + "damage/", amount=6, attacker=party.hero_id)
    fate = party.prompt("fate")
    party.gm.post(npc + "place/", place="away")
    revived = party.gm.post(npc + "by-hand/", toughness=3)
    told = party.anna.refused(409, fate + "fate/", fate="dead")
    assert told == {"detail": "That has already been dealt with."}
    assert pushed(party, party.anna, revived).endswith("data-gone></li></div>")


ACTIONS = {
    "regenerate": ("campaign", "regeneration/", {}),
    "lay-low": ("campaign", "lay-low/", {}),
    "new-scene": ("campaign", "new-scene/", {}),
    "request": ("campaign", "roll-requests/", {"skill": "Fight"}),
    "relief": ("hero", "relief/", {"track": "mind", "amount": "d3"}),
    "refresh": ("hero", "refresh/", {"amount": "d3"}),
}


@pytest.mark.parametrize("name", ACTIONS)
def test_what_two_gms_confirm_at_once_happens_once(party, olga, name):
    target, route, body = ACTIONS[name]
    path, since = getattr(party, target) + route, last_seq(party)
    first = party.gm.post(path, since=since, **body)
    told = olga.refused(409, path, since=since, **body)
    assert told["detail"] == "Greta has already dealt with that. Nothing was done a second time."

    # Once it is undone, by somebody who has seen it, or without `since`, it happens again.
    party.undo(first)
    again = olga.post(path, since=since, **body)
    olga.post(path, since=again["seq"], **body)
    olga.post(path, **body)


def test_another_character_check_or_way_is_no_repeat(party, olga):
    since, requests = last_seq(party), party.campaign + "roll-requests/"
    party.gm.post(requests, since=since, characters=[party.hero_id], skill="Fight")
    olga.post(requests, since=since, characters=[party.friend_id], skill="Fight")
    olga.post(requests, since=since, skill="Sneak")
    party.gm.post(party.hero + "refresh/", since=since, amount=1)
    olga.post(party.hero + "relief/", since=since, track="mind", amount=1)


@pytest.mark.parametrize("name", ["lay-low", "request", "regenerate"])
def test_a_dialog_says_how_much_of_the_log_it_knows(party, name):
    dialog = party.gm.browser().get(f"/{party.campaign}dialogs/{name}/").text
    assert re.findall(r'name="since" value="(\d+)"', dialog) == [str(last_seq(party))]
