"""What any released version wrote must open in this one."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sheets.transfer.envelope import FORMAT_VERSION
from tests.fixtures import FOLDER
from tests.party import Person
from tests.sheets.transfer.calls import get, imported, upload

every_version = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


def fixture(version, name):
    return (FOLDER / f"version-{version}" / name).read_bytes()


def ready_in(campaign):
    return [npc["name"] for npc in campaign["npcs"] if npc["ready"]]


def holds(new, old):
    """A later version may add keys, but must keep every value."""
    if isinstance(old, dict):
        return all(key == "format_version" or holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@every_version
def test_an_old_campaign_export_is_imported_in_full(version, gm):
    content = fixture(version, "campaign.json")
    campaign = upload(gm.user, "import_campaign", content).json()["id"]
    assert holds(get(gm.user, "export_campaign", campaign).json(), json.loads(content))


@every_version
def test_an_old_character_export_is_imported_in_full(version, gm):
    gm.campaign.traits.create(kind="domain", name="Sewers")
    content = fixture(version, "character.json")
    character, _warnings = imported(gm, content)
    assert holds(get(gm.user, "export_character", character["id"]).json(), json.loads(content))


def manage(folder, *command):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "zwielicht.settings",
        "ZWIELICHT_DATA_DIR": str(folder),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    program = [sys.executable, "-m", "django", *command]
    subprocess.run(program, env=environment, cwd=FOLDER.parents[1], check=True, timeout=120)


@every_version
@pytest.mark.slow
def test_an_old_database_migrates_and_still_holds_its_campaign(version, tmp_path):
    with closing(sqlite3.connect(tmp_path / "zwielicht.sqlite3")) as database:
        database.executescript(fixture(version, "database.sql").decode())
    manage(tmp_path, "migrate")
    manage(tmp_path, "export_campaign", "1", tmp_path / "old.json")
    manage(tmp_path, "import_campaign", tmp_path / "old.json", "--gm", "host")
    exported = json.loads((tmp_path / "old.json").read_bytes())
    assert holds(exported, json.loads(fixture(version, "campaign.json")))
    assert version > 1 or ready_in(exported) == ["Hidden patron"]


def test_the_newest_dozen_hidden_npcs_of_version_1_stay_on_the_dashboard(gm):
    old = json.loads(fixture(1, "campaign.json"))
    old["npcs"] += [{"id": n, "name": f"Spy {n}", "max_toughness": 3} for n in range(5, 19)]
    old["npcs"][-1]["put_away"] = True
    campaign = upload(gm.user, "import_campaign", old).json()["id"]
    exported = get(gm.user, "export_campaign", campaign).json()
    assert ready_in(exported) == [f"Spy {n}" for n in range(6, 18)]


def test_links_in_the_notes_of_a_version_1_file_find_a_page_that_is_made_later(gm):
    old = json.loads(fixture(1, "campaign.json"))
    old["characters"][0]["notes"] = "Born at [[The Mill]]."
    campaign = upload(gm.user, "import_campaign", old).json()["id"]
    person = Person(user=gm.user)
    mill = person.post(f"campaigns/{campaign}/pages/", title="The Mill")["id"]
    person.post(f"pages/{mill}/share/", everybody=True)
    assert [each["title"] for each in person.get(f"pages/{mill}/")["mentions"]] == ["Vesna"]


@pytest.mark.slow
def test_an_upgrade_binds_the_links_in_the_notes_of_version_1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "zwielicht.sqlite3")) as database:
        database.executescript(fixture(1, "database.sql").decode())
        database.executescript("UPDATE sheets_character SET notes = '[[Vesna]]' WHERE id = 1")
    manage(tmp_path, "migrate", "sheets", "0002")
    manage(tmp_path, "migrate")
    manage(tmp_path, "export_campaign", "1", tmp_path / "old.json")
    exported = json.loads((tmp_path / "old.json").read_bytes())
    assert [(link["character"], link["key"]) for link in exported["links"]] == [(1, "vesna")]
    assert [binding["character"] for binding in exported["bindings"]] == [1]


def test_links_in_the_npc_notes_of_a_version_2_file_are_bound(gm):
    old = json.loads(fixture(2, "campaign.json"))
    old["npcs"][0]["gm_notes"] = "Pays [[Vesna]]."
    campaign = upload(gm.user, "import_campaign", old).json()["id"]
    exported = get(gm.user, "export_campaign", campaign).json()
    (link,) = (each for each in exported["links"] if each["npc"])
    assert [b["character"] for b in exported["bindings"] if b["link"] == link["id"]] == [1]


def test_a_page_on_the_table_in_a_version_2_file_stays_there(gm):
    old = json.loads(fixture(2, "campaign.json"))
    old["pages"][0] |= {"on_table": True, "everybody": True}
    campaign = upload(gm.user, "import_campaign", old).json()["id"]
    first = get(gm.user, "list_pages", campaign).json()["results"][0]
    assert get(gm.user, "get_page", first["id"]).json()["on_table"]


@pytest.mark.slow
def test_an_upgrade_keeps_a_page_on_the_table_and_every_clock_in_the_scene(tmp_path):
    with closing(sqlite3.connect(tmp_path / "zwielicht.sqlite3")) as database:
        database.executescript(fixture(2, "database.sql").decode())
        database.executescript("UPDATE sheets_page SET on_table = 1, everybody = 1 WHERE id = 1")
    manage(tmp_path, "migrate")
    manage(tmp_path, "export_campaign", "1", tmp_path / "old.json")
    exported = json.loads((tmp_path / "old.json").read_bytes())
    assert exported["pages"][0]["shown_in"] == len(exported["events"])
    assert {clock["elsewhere"] for clock in exported["clocks"]} == {False}
