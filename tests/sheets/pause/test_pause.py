"""Anybody pauses the game, every screen shows it, and nothing tells who it was."""

from uuid import uuid4

import pytest

from tests.party import Person, everything, rolled_back
from tests.pushes import pushed
from tests.sheets.journal.examples import new_page


def test_the_database_is_the_same_whoever_has_paused(party):
    def after(person):
        with rolled_back():
            for route in ("pause/", "resume/"):
                person.succeed("POST", party.campaign + route, key="1")
            rows = everything()
        rows["event"] = [row | {"id": 0, "created_at": 0} for row in rows["event"]]
        return rows

    assert after(party.anna) == after(party.ben) == after(party.gm)


def test_neither_the_answer_nor_the_export_names_an_actor(party):
    answer = party.anna.succeed("POST", party.campaign + "pause/", key="a key")
    assert (answer["kind"], answer["actor"]) == ("paused", None)
    assert party.gm.get(party.event(answer))["actor"] is None
    export = party.gm.get(party.campaign + "export/")
    assert export["campaign"]["paused"] is True
    assert export["events"][-1].keys() == {"seq", "kind", "at", "audience", "touched"}


@pytest.mark.parametrize("part", ["", "party/", "journal/", "sessions/", "rules/", "story/"])
def test_every_screen_of_a_player_shows_it(party, part):
    def screen():
        return party.ben.browser().get(f"/{party.campaign}{part}", follow=True).text

    assert 'id="pause-game"' in screen()
    assert "banner paused" not in screen()
    party.anna.post(party.campaign + "pause/")
    assert "banner paused" in screen()


def test_the_gm_and_the_table_screen_show_it_and_it_is_pushed(party):
    party.gm.post(party.campaign + "table-screen/")
    paused = party.anna.post(party.campaign + "pause/")
    code = party.gm.get(party.campaign)["table_code"]
    table = Person().browser().get(f"/table/{code}/").text
    assert ("banner paused" in table, "resume/" in table) == (True, False)
    for path in (party.campaign, party.campaign + "settings/", new_page(party, "Notes")):
        assert "banner paused" in party.gm.browser().get(f"/{path}").text
    assert "banner paused" in pushed(party, party.gm, paused)
    assert party.gm.get(party.campaign)["paused"] is True


def test_a_second_pause_leaves_no_trace_and_a_late_resume_ends_no_later_one(party):
    pause, resume = party.campaign + "pause/", party.campaign + "resume/"
    first = party.anna.post(pause)
    assert party.ben.post(pause) == first
    ended = party.gm.post(resume, since=first["seq"])
    assert party.ben.post(resume, since=first["seq"])["seq"] == ended["seq"]
    party.anna.post(pause)
    party.ben.refused(409, resume, since=first["seq"])


def test_a_repeat_after_the_resume_pauses_nothing_and_anothers_equal_key_does(party):
    pause, key = party.campaign + "pause/", uuid4().hex
    first = party.anna.succeed("POST", pause, key=key)["seq"]
    assert party.gm.succeed("POST", pause, key=key)["seq"] == first
    party.ben.post(party.campaign + "resume/")
    for person in (party.anna, party.gm):
        assert person.succeed("POST", pause, key=key)["seq"] == first
    assert party.gm.get(party.campaign)["paused"] is False
    party.ben.succeed("POST", pause, key=key)
    assert party.gm.get(party.campaign)["paused"] is True
