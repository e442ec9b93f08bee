import pytest
from django.utils import translation

from campaigns.actions.founding import STARTING_TRAITS
from tests.factories import UserFactory
from tests.party import Person, everything, rows
from tests.scene import Scene

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return Person(user=UserFactory())


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_campaign_starts_with_nine_skills_and_domains_in_its_language(host, language):
    campaign = host.post("campaigns/", name="Dusk", language=language)
    with translation.override(language):
        expected = [[str(name) for name in names.values()] for names in STARTING_TRAITS.values()]
    found = [[trait["name"] for trait in campaign[kind]] for kind in ("skills", "domains")]
    assert found == expected and list(map(len, found)) == [9, 9]
    assert (
        Person().post(f"invites/{campaign['invite_code']}/", name="A")["campaign"] == campaign["id"]
    )


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_sample_party_waits_to_be_claimed_and_its_opponents_are_hidden(host, language):
    made = host.post("campaigns/", name="Dusk", sample=True, language=language)
    player = Person(token=Person().post(f"invites/{made['invite_code']}/", name="Anna")["token"])
    characters = player.list(f"campaigns/{made['id']}/characters/")
    assert [(c["owner"], len(c["skills"])) for c in characters] == [(None, 3)] * 4
    assert [len(p.list(f"campaigns/{made['id']}/npcs/")) for p in (host, player)] == [5, 0]


@pytest.mark.parametrize(("given", "on"), [("on", True), ("off", False), (True,) * 2, (False,) * 2])
def test_every_setting_can_be_given_at_the_start(host, given, on):
    others = {
        "base_toughness": 20,
        "fallout_on": "below",
        "wound_at": "overflow",
        "out_at": "any_damage",
        "malus": "half",
        "fallout_total": "track",
        "shift_from": "below_zero",
        "own_harm": True,
        "track_names": {"silver": "Supplies"},
    }
    campaign = host.post("campaigns/", name="Dusk", settings={"toughness": given, **others})
    assert campaign["settings"] == {"toughness": on, **others}


@pytest.mark.parametrize(
    "settings", [{"base_toughness": 0}, {"base_toughness": 21}, {"malus": "none"}, {"typo": 1}]
)
def test_a_bad_setting_is_named(host, settings):
    answer = host.refused(400, "campaigns/", name="Dusk", settings=settings)
    assert answer["settings"].keys() == settings.keys()


def test_a_renamed_skill_changes_on_the_sheets_and_a_removed_one_goes(party):
    fight = f"traits/{party.row.traits.get(name='Fight').pk}/"
    party.gm.refused(400, fight, "PATCH", name="sneak")
    party.gm.patch(fight, name="Brawl")
    assert party.sheet("skills") == ["Brawl"]
    party.gm.delete(fight)
    assert party.sheet("skills") == []


def test_an_added_skill_can_be_put_on_a_sheet(party):
    party.gm.post(party.campaign + "traits/", kind="skill", name="Sing")
    party.gm.refused(400, party.campaign + "traits/", kind="skill", name="SING")
    party.anna.patch(party.hero, skills=["sing"])
    assert party.sheet("skills") == ["Sing"]


def test_deleting_a_campaign_takes_all_of_it_and_nothing_of_another(party):
    before = rows("sheets"), everything()["event"]
    doomed = Scene()
    doomed.gm.refused(400, doomed.campaign + "delete/", name="Another name")
    doomed.gm.post(doomed.campaign + "delete/", name=doomed.row.name, at_once=True)
    assert (rows("sheets"), everything()["event"]) == before
    assert doomed.anna.list("campaigns/") == []
