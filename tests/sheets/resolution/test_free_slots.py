"""The log names free slots where they change a total."""

from django.utils.html import strip_tags

from tests.sheets.resolution.test_log_actors import log
from tests.sheets.resolution.test_stress import stress


def told(party):
    return " ".join(strip_tags(log(party, party.ben)).split())


def test_a_fallout_test_says_which_marks_it_leaves_out(party):
    party.anna.patch(party.hero, free_slots={"mind": 1, "blood": 1})
    stress(party, "silver", 2, 10)
    assert "Fallout test against 2:" in told(party) and "free slot" not in told(party)
    stress(party, "mind", 1, 10)
    assert "3 stress, 1 of them on a free slot: test against 2." in told(party)
    stress(party, "blood", 3, 10)
    assert "6 stress, 2 of them on free slots: test against 4." in told(party)


def test_a_test_against_one_track_counts_only_its_free_slots(party):
    party.configure(fallout_total="track")
    party.anna.patch(party.hero, free_slots={"mind": 2, "blood": 1})
    stress(party, "mind", 3, 10)
    assert stress(party, "blood", 3, 10)["data"]["on_free_slots"] == 1


def test_relief_says_what_did_not_lower_the_total(party):
    party.anna.patch(party.hero, free_slots={"mind": 2})
    stress(party, "mind", 3, 10)
    party.gm.post(party.hero + "relief/", track="mind", amount="d3", faces=[3])
    assert "Mind −3 (2 of them from free slots) → total 0" in told(party)
