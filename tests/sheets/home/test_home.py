"""A player's home between two sessions, and the date of the next."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.home.test_missed import catch_up, play
from tests.sheets.resolution.examples import strained_bond
from tests.sheets.sessions.test_lines import page, say
from tests.sheets.sessions.test_sessions import start

AT_HOME = 'data-showing="home"'


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


def test_a_player_arrives_at_home_only_between_sessions(party):
    assert AT_HOME not in page(party.anna, party.hero)
    play(party, "The heist")
    assert AT_HOME in page(party.anna, party.hero)
    assert AT_HOME not in page(party.ben, party.hero)
    assert AT_HOME not in page(party.gm, party.hero)
    start(party)
    assert AT_HOME not in page(party.anna, party.hero)


def test_the_home_has_all_that_concerns_its_player_and_nothing_hidden(party):
    new_clock(party, "The flood", hidden=False), new_clock(party, "The plot")
    party.gm.post(new_clock(party, "The feast", hidden=False)[1] + "tick/", by=6)
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[1])
    party.gm.patch(f"fallout/{hit['data']['fallout']['id']}/", description="Shaking hands")
    play(party, "The heist", "Ferryman", summary="We fled.")
    catch_up(party, party.anna)
    party.gm.post(party.campaign + "advances/", characters=[party.hero_id], tier="low")
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], note="The ledge")
    say(party, "/w Anna Trust nobody."), say(party, "/w Ben Watch Anna.")
    party.gm.patch(party.campaign + "next-session/", starts_at="2999-03-05T19:30+01:00")
    catch_up(party, party.anna, keep=["posts"])
    home = page(party.anna, party.campaign + "home/part/")
    for words in (
        *("Last time", "We fled.", "Ferryman", "An advance waits", "The ledge", "Trust nobody."),
        *("Shaking hands", "The flood", 'datetime="2999-03-05T18:30:00+00:00"'),
    ):
        assert words in home
    for words in ("The plot", "The feast", "Watch Anna", "While you were away"):
        assert words not in home


def test_everybody_reads_the_date_and_no_player_the_prep(party):
    upcoming = party.campaign + "next-session/"
    assert party.anna.get(upcoming) == {"starts_at": None}
    edit = party.gm.patch(upcoming, starts_at="2999-03-05T19:30+01:00", prep="The bridge falls")
    assert party.anna.get(upcoming) == {"starts_at": "2999-03-05T18:30:00Z"}
    assert party.gm.get(upcoming)["prep"] == "The bridge falls"
    assert "prep" not in repr(party.anna.get(party.event(edit)))
    assert "2999-03-05T18:30" in pushed(party, party.anna, edit)
    assert AT_HOME in page(party.anna, party.hero)
    party.anna.refused(403, upcoming, "PATCH", starts_at=None)
    party.gm.patch(upcoming, starts_at=None)
    assert party.anna.get(upcoming) == {"starts_at": None}


@pytest.mark.parametrize(
    "value", ["2027-03-05T19:30", "2027-03-05", "Friday", "0001-01-01T00:00+05:00"]
)
def test_a_date_that_could_be_misread_is_refused(party, value):
    refusal = party.gm.refused(400, party.campaign + "next-session/", "PATCH", starts_at=value)
    assert refusal.keys() == {"starts_at"}


@pytest.mark.parametrize(("hours", "is_kept"), [(-30, False), (1, False), (72, True)])
def test_starting_a_session_uses_up_its_date_but_not_a_later_one(party, hours, is_kept):
    upcoming = party.campaign + "next-session/"
    party.gm.patch(upcoming, starts_at=in_hours(hours))
    assert ("<time" in page(party.anna, party.campaign + "home/part/")) == (hours > 0)
    start(party)
    assert bool(party.anna.get(upcoming)["starts_at"]) == is_kept


def test_a_bonds_fallout_stands_under_its_name(party):
    strained_bond(party, "The baker", amount=6)
    party.gm.post(start(party) + "end/", faces=[1])
    home = page(party.anna, party.campaign + "home/part/")
    assert home.index("<h3>The baker</h3>") < home.index('class="scars"')
