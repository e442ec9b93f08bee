"""The adventure that ships with Zwielicht."""

import json
import re
from io import BytesIO

import pytest
from django.utils import translation

from campaigns.actions.editing import version_of
from campaigns.actions.founding import STARTING_TRAITS
from campaigns.models import Campaign
from sheets.journal.markup import key_of, keys_in
from sheets.journal.models import Link, PagePicture
from sheets.npcs.gangs import gang_name
from sheets.setup.adventure import FOLDER
from tests.factories import UserFactory
from tests.party import Person, everything

pytestmark = pytest.mark.django_db
in_each_language = pytest.mark.parametrize("language", ["en", "de"])

TEXTS = {"text", "gm_text", "notes", "gm_notes", "prep"}
WORDS = TEXTS | {"name", "title", "label", "key", "description"}
WORDS |= {"background", "character_class", "refresh_action"}
CHECK = re.compile(r"\*\*([\w ]+) \+ ([\w ]+)\*\*")
# The plot, in the words that would give it away. A row's id may be 412 too.
SPOILERS = {
    "en": r"blackmail|desert|Lucan|is bankrupt| 412(?=[ .])|60,000|Pell\b",
    "de": r"erpress|desert|Lucan|ist bankrott| 412(?=[ .])|60 000|Pell\b",
}


def document(language):
    return json.loads((FOLDER / f"adventure.{language}.json").read_bytes())


def texts_in(file):
    for table, rows in file.items():
        for row in rows if isinstance(rows, list) else ():
            yield from ((table, row, field) for field in row if field in TEXTS)


@pytest.fixture
def gm():
    return Person(user=UserFactory(username="marit"))


def start(gm, **values):
    made = gm.post("campaigns/", name="Dusk", sample=True, **values)
    return made, f"campaigns/{made['id']}/"


def test_both_languages_have_the_same_structure_checks_and_pictures():
    def structure(value, key=""):
        if isinstance(value, dict):
            return {key: structure(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [structure(each) for each in value]
        if key in TEXTS:
            blocks = re.findall(r"^(?:#+|- \[ \]|-|> \[!\w+\]|\|) ", value, re.MULTILINE)
            return blocks, re.findall(r"\b[dW](\d+)\b", value), len(keys_in(value))
        return bool(value) if key in WORDS else value

    def checks(file):
        ids = {trait["name"]: trait["id"] for trait in file["traits"]}
        found = (CHECK.findall(row[field]) for _table, row, field in texts_in(file))
        return [(ids[skill], ids[domain]) for pairs in found for skill, domain in pairs]

    english, german = document("en"), document("de")
    assert structure(english) == structure(german)
    assert checks(english) == checks(german) != []


@in_each_language
def test_it_has_the_skills_and_domains_of_any_new_campaign(language):
    with translation.override(language):
        usual = [str(name) for names in STARTING_TRAITS.values() for name in names.values()]
    assert [trait["name"] for trait in document(language)["traits"]] == usual


@in_each_language
def test_every_link_leads_somewhere_after_an_ordinary_import(gm, language):
    file = document(language)
    made = gm.post("campaigns/import/", file=BytesIO(json.dumps(file).encode()))
    links = Link.objects.filter(campaign=made["id"])
    written = [(field, key) for _table, row, field in texts_in(file) for key in keys_in(row[field])]
    assert sorted(links.values_list("field", "key")) == sorted(written)

    previews = {
        key_of(gang_name(row["name"]))
        for each in ("scenes", "npcs", "clocks")
        for row in file[each]
    }
    for link in links:
        if bound := link.bindings.first():
            assert key_of(bound.page.title if bound.page else bound.character.name) == link.key
        else:
            assert link.key in previews and (link.scene or link.field == "prep"), link.key
    for picture in PagePicture.objects.all():
        assert picture.page.picture_version == version_of(bytes(picture.image))


@in_each_language
def test_the_scenes_say_when_to_reveal_each_hidden_thread(language):
    file = document(language)
    notes = " ".join(scene["gm_text"] for scene in file["scenes"])
    hidden = [thread["label"] for thread in file["relations"] if thread.get("hidden", True)]
    assert len(hidden) > 10
    assert [label for label in hidden if f"*{label}*" not in notes] == []


@in_each_language
def test_a_player_gets_no_secret(gm, language):
    made, path = start(gm, language=language, starter=True)
    player = Person(token=Person().post(f"invites/{made['invite_code']}/", name="Anna")["token"])

    def seen_by(person):
        lists = [
            person.list(f"{path}{part}/") for part in ("characters", "npcs", "clocks", "events")
        ]
        pages = [person.get(f"pages/{page['id']}/") for page in person.list(path + "pages/")]
        return json.dumps([lists, pages], ensure_ascii=False)

    file, seen = document(language), seen_by(player)
    assert re.findall(SPOILERS[language], seen) == []
    assert len(set(re.findall(SPOILERS[language], seen_by(gm)))) == 7
    hidden = {page["id"]: page["title"] for page in file["pages"] if not page.get("everybody")}
    secrets = [*hidden.values(), *(row["name"] for row in file["clocks"] + file["scenes"])]
    assert [secret for secret in secrets if secret in seen] == []
    assert all(pin["hidden"] for pin in file["pins"] if pin["page"] in hidden)


@pytest.mark.parametrize("toughness", [True, False])
@in_each_language
def test_its_four_scenes_begin_with_their_places_people_and_opponents(gm, language, toughness):
    made, path = start(gm, language=language, settings={"toughness": toughness})
    player = Person(token=Person().post(f"invites/{made['invite_code']}/", name="Anna")["token"])
    gm.post(path + "sessions/")
    seen = []
    for scene in gm.list(path + "scenes/"):
        gm.post(f"scenes/{scene['id']}/begin/")
        present = player.get(path + "scene/")
        assert present["page"] and present["people"]
        seen.append((len(present["npcs"]), len(present["clocks"])))
    assert seen == [(0, 1), (0, 2), (0, 2), (2, 2)]


def test_it_takes_the_name_the_gm_and_the_settings_that_were_chosen(gm):
    chosen = {"base_toughness": 7, "malus": "half", "track_names": {"silver": "Supplies"}}
    made, path = start(gm, gm_name="Ada", language="de", starter=True, settings=chosen)
    empty = gm.post("campaigns/", name="Empty", settings=chosen)
    assert (made["name"], made["role"], made["settings"]) == ("Dusk", "gm", empty["settings"])
    assert len(gm.list(path + "library/")) > 150
    start(gm)
    assert list(gm.user.seats.values_list("name", flat=True)) == ["Ada", "marit", "marit"]


def test_a_repeated_request_makes_one_campaign(gm):
    body, key = {"name": "Dusk", "sample": True, "starter": True}, "a-key-for-this-request"
    first = gm.succeed("POST", "campaigns/", body, key=key)
    before = everything()
    assert gm.succeed("POST", "campaigns/", body, key=key)["id"] == first["id"]
    assert everything() == before


def test_nobody_gets_it_who_may_not_start_a_campaign(settings):
    settings.SIGNUP_OPEN = False
    Person(user=UserFactory(may_host=False)).refused(403, "campaigns/", name="Dusk", sample=True)
    assert not Campaign.objects.exists()
