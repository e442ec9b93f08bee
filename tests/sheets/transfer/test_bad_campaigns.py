import base64
import copy
import io
import json

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.errors import Invalid
from campaigns.log.events import KINDS, Ref
from campaigns.stored.field_rules import To, declared, rules_of
from sheets.core.rows import NpcRow
from sheets.models import Fate, Portrait
from sheets.transfer.campaign.actions import import_campaign
from tests.fixtures import FOLDER
from tests.sheets.transfer.calls import refusal, row_counts, upload

EXPORT = (FOLDER / "version-1" / "campaign.json").read_bytes()


@pytest.fixture
def file():
    return json.loads(EXPORT)


def event(file, kind):
    return next(each for each in file["events"] if each["kind"] == kind)


def change(file, field):
    return next(
        c for each in file["events"] for c in each.get("changes", []) if c["field"] == field
    )


def prompt(file, kind):
    return next(each for each in file["prompts"] if each["kind"] == kind)


def webp(side, **options):
    content = io.BytesIO()
    Image.new("RGB", (side, side)).save(content, "WEBP", **options)
    return base64.b64encode(content.getvalue()).decode()


def data_of(kind, *path):
    def find(file):
        part = event(file, kind)["data"]
        for key in path:
            part = part[key]
        return part

    return find


def row(key, index=0):
    return lambda file: file[key][index]


FLAWS = [
    (lambda f: f, {"format_version": 99}, "format_version 99"),
    (lambda f: f, {"format_version": 99, "members": 1, "new": 1}, "Upgrade Zwielicht"),
    (lambda f: f, {"format_version": None}, "lacks format_version"),
    (lambda f: f, {"format": "zwielicht-character"}, "one character"),
    (lambda f: f, {"format": None}, "not a campaign"),
    (lambda f: f, {"exported_by": 2}, "exported_by"),
    (lambda f: f, {"events": []}, "origin"),
    (lambda f: f["campaign"], {"invite_code": "mine"}, "not know: campaign.invite_code"),
    (lambda f: f["campaign"], {"name": "x" * 101}, "campaign.name"),
    (lambda f: f["campaign"], {"name": "a\0b"}, "not text"),
    (lambda f: f["campaign"], {"name": "a\ud800"}, "not text"),
    (row("members"), {"role": "player"}, "no seat for a GM"),
    (row("members", 1), {"id": 1}, "members[1]"),
    (row("traits", 1), {"name": "Compel"}, "traits[1]"),
    (row("characters"), {"name": None}, "lacks characters[0].name"),
    (row("characters"), {"owner": 99}, "characters[0].owner"),
    (row("characters"), {"armour_marked": 3}, "characters[0].armour_marked"),
    (row("characters"), {"toughness_lost": 8}, "characters[0].toughness_lost"),
    (row("characters"), {"smallest_die": 20}, "characters[0].middle_die"),
    (row("characters"), {"largest_die": 11}, "characters[0].largest_die"),
    (row("tracks"), {"track": "mind"}, "tracks[1]"),
    (row("tracks"), {"marks": -1}, "tracks[0].marks"),
    (row("wounds", 1), {"removed": False}, "wounds[2]"),
    (row("npcs"), {"toughness_lost": 4}, "npcs[0].toughness_lost"),
    (row("sessions"), {"last_seq": None}, "sessions[1]"),
    (row("portraits"), {"image": base64.b64encode(b"<svg/>").decode()}, "portraits[0]"),
    (row("portraits"), {"image": webp(385)}, "384"),
    (lambda f: prompt(f, "cost"), {"origin": 1}, ".origin"),
    (lambda f: prompt(f, "attack"), {"npc": None}, ".npc"),
    (row("events", 3), {"seq": 9}, "events[3].seq"),
    (row("events"), {"kind": "mystery"}, "events[0].kind"),
    (row("events"), {"actor": 99}, "events[0].actor"),
    (row("events"), {"insider": 99}, "events[0].insider"),
    (row("events"), {"follows": 1}, "events[0].follows"),
    (row("events"), {"audience": None}, "lacks events[0].audience"),
    (row("events"), {"at": "0001-01-01T00:00:00+14:00"}, "events[0].at"),
    (row("events"), {"touched": ["character:99"]}, "events[0].touched"),
    (row("events"), {"touched": ["user:1"]}, "events[0].touched"),
    (row("events"), {"rolled": [{"sides": 10, "face": 11, "purpose": "pool"}]}, ".rolled"),
    (lambda f: event(f, "undo"), {"follows": None}, ".follows"),
    (lambda f: event(f, "stress"), {"touched": []}, ".changes[0]"),
    (data_of("undo"), {"events": [1]}, "data.events"),
    (data_of("check"), {"outcome": "glory"}, "data.outcome"),
    (data_of("check"), {"difficulty": 3}, "data.difficulty"),
    (data_of("check"), {"corrects": 1}, "data.corrects"),
    (data_of("check"), {"weapon": {"name": "", "damage": "d100"}}, "data.damage"),
    (data_of("check", "character"), {"id": 99}, "data.character"),
    (data_of("check", "character"), {"object": "npc"}, "data.character"),
    (data_of("stress", "hit"), {"given": 10**9}, "data.given"),
    (data_of("edited"), {"versions": {"object": "wound", "id": "1", "name": ""}}, "data.versions"),
    (lambda f: change(f, "marks"), {"object": "member", "field": "role"}, ".field"),
    (lambda f: change(f, "marks"), {"field": "character_id"}, ".field"),
    (lambda f: change(f, "marks"), {"id": 999}, ".id"),
    (lambda f: change(f, "marks"), {"before": -1}, ".before"),
    (lambda f: change(f, "malus"), {"before": "huge"}, ".before"),
    (lambda f: change(f, "last_attacker_id"), {"before": 99}, "does not hold"),
]


@pytest.mark.parametrize(("find", "values", "named"), FLAWS)
def test_a_flaw_is_refused_by_its_place_before_the_database_is_touched(
    gm, file, find, values, named
):
    find(file).update(values)
    with CaptureQueriesContext(connection) as queries, pytest.raises(Invalid) as refused:
        import_campaign(gm.user, file)
    assert named in refused.value.message
    assert len(queries) == 0


def test_a_log_whose_undo_would_put_two_wounds_in_one_place_is_refused(gm, file):
    added = file["events"][file["wounds"][2]["origin"] - 1]
    added["changes"] = []
    assert "changes" in refusal(upload(gm.user, "import_campaign", file))


def test_more_characters_than_a_campaign_holds_are_refused(gm, file):
    file["characters"] += [{"id": number, "name": "Extra"} for number in range(10, 210)]
    assert "the limit is 200" in refusal(upload(gm.user, "import_campaign", file))


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (EXPORT[: len(EXPORT) // 2], "cut off"),
        (b"[" * 100_000, "50 levels"),
        (b"[]", "not a campaign"),
        (b'{"format_version": NaN}', "number"),
        (b"", "empty"),
    ],
    ids=["truncated", "nested", "list", "nan", "empty"],
)
def test_a_broken_file_is_refused_with_nothing_stored(gm, content, named):
    before = row_counts()
    assert named in refusal(upload(gm.user, "import_campaign", content))
    assert row_counts() == before


def test_a_portrait_keeps_nothing_but_its_pixels(gm, file):
    file["portraits"][0]["image"] = webp(20, xmp=b"<where>At home</where>")
    import_campaign(gm.user, copy.deepcopy(file))
    image = bytes(Portrait.objects.get().image)
    assert b"At home" not in image
    assert Image.open(io.BytesIO(image)).size == (20, 20)


def test_a_name_is_stored_as_it_can_be_typed(gm, file):
    file["campaign"]["name"] = "Two\n lines"
    assert import_campaign(gm.user, file).campaign.name == "Two lines"


def refs_without_a_target(struct):
    for name, parts in declared(struct).items():
        if Ref in parts and name not in rules_of(struct, To):
            yield name
        for part in parts:
            if isinstance(part, type) and issubclass(part, msgspec.Struct):
                yield from refs_without_a_target(part)


@pytest.mark.parametrize("kind", KINDS)
def test_each_ref_of_an_event_says_what_it_may_name(kind):
    assert list(refs_without_a_target(KINDS[kind])) == []


def test_the_import_knows_every_fate():
    assert {part for part in declared(NpcRow)["fate"] if type(part) is str} == {"", *Fate.values}
