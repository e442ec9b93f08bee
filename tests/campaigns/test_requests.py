"""What every request has in common: keys, formats and limits."""

from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from campaigns import limits, throttle
from tests.factories import PASSWORD
from tests.party import Person, everything


def test_a_key_counts_once_for_each_member(party):
    def say(person, key):
        return person.succeed("POST", party.campaign + "chat/", {"text": "Hi"}, key=key)["seq"]

    first = say(party.anna, "a")
    later = [say(party.anna, "a"), say(party.ben, "a"), say(party.anna, "b")]
    assert later == [first, first + 1, first + 2]


def test_a_refused_request_does_not_use_its_key_up(party):
    path = party.hero + "checks/"
    assert party.anna.send("POST", path, {"faces": [11]}, key="a").status_code == 400
    assert party.anna.succeed("POST", path, {"faces": [9]}, key="a")["dice"] == [9]


def test_a_former_gm_learns_nothing_from_a_repeat(party):
    requests = [("npcs/", {"name": "Spy", "toughness": 3}), ("invite/", {})]
    for path, body in requests:
        party.gm.succeed("POST", party.campaign + path, body, key="a")
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    party.anna.post(f"members/{party.gm.member.pk}/role/", role="player")
    for path, body in requests:
        assert party.gm.send("POST", party.campaign + path, body, key="a").status_code == 404


@pytest.mark.parametrize(
    "body", ['{"text": ', "[]", '"text"', '{"text": NaN}', "[" * 51 + "]" * 51, b"\xff\xfe\x00"]
)
def test_a_body_that_is_no_json_object_is_refused(party, body):
    before = everything()
    assert party.anna.send("POST", party.campaign + "chat/", body).status_code == 400
    assert everything() == before


def form(person, method, path, fields):
    encoding = "application/x-www-form-urlencoded"
    return person.send(method, path, urlencode(fields, doseq=True), content_type=encoding)


def test_a_mistyped_key_is_refused_and_not_passed_over(party):
    answer = party.anna.refused(400, party.hero + "checks/", secrett=True)
    assert "secret" in answer["secrett"][0]
    assert "masteries" in party.anna.refused(400, party.hero, "PATCH", masteries=["Luck"])
    assert "armour" in party.gm.refused(400, party.campaign + "new-scene/", armour=False)


def test_null_names_no_skill(party):
    assert party.check(5, skill=None, domain=None, mastery=None, weapon=None)["pool"] == 1


def test_an_address_without_its_slash_keeps_its_method(party):
    answer = party.anna.send("POST", party.campaign + "chat", {"text": "Hello"})
    assert (answer.status_code, answer["Location"]) == (308, f"/api/v1/{party.campaign}chat/")


def test_an_answer_names_what_was_made(party):
    trait = party.gm.post(party.campaign + "traits/", kind="skill", name="Sing")["id"]
    invite = party.gm.post(party.campaign + "invite/")["code"]
    table = party.gm.post(party.campaign + "table-screen/")["code"]
    campaign = party.gm.get(party.campaign)
    assert (campaign["invite_code"], campaign["table_code"]) == (invite, table)
    assert campaign["skills"][-1] == {"object": "trait", "id": trait, "name": "Sing"}
    _npc, path = party.npc(hidden=True)
    copies = party.gm.post(path + "copies/", copies=2)["ids"]
    assert [party.gm.get(f"npcs/{copy}/")["name"] for copy in copies] == ["Guard 2", "Guard 3"]


def test_a_form_changes_only_the_fields_that_it_has(party):
    party.gm.patch(party.hero, absent=True, notes="Kept")
    fields = {"abilities.strength": "4", "domains": ["", "Order"], "private_notes": "a\r\nb"}
    assert form(party.anna, "PATCH", party.hero, fields).status_code == 200
    saved = party.sheet("absent", "notes", "skills", "domains", "max_toughness", "private_notes")
    assert saved == (True, "Kept", ["Fight"], ["Order"], 7, "a\nb")


def test_a_forms_empty_boxes_are_left_out_and_its_dice_come_in_one_box(party):
    fields = {"skill": "Fight", "domain": "", "npc": "", "difficulty": "", "faces": "7, 10"}
    assert form(party.anna, "POST", party.hero + "checks/", fields).json()["dice"] == [7, 10]


def test_a_name_emptied_in_a_form_is_an_error(party):
    response = form(party.anna, "PATCH", party.hero, {"name": ""})
    assert (response.status_code, list(response.json())) == (400, ["name"])


def test_a_form_with_a_stale_version_is_refused(party):
    fields = {"name": "Mine", "versions.name": "stale"}
    assert form(party.anna, "PATCH", party.hero, fields).status_code == 409


@pytest.mark.parametrize(
    ("field", "most"), [("name", 100), ("refresh_action", 2_000), ("notes", 50_000)]
)
def test_text_fits_up_to_its_limit_which_the_refusal_names(party, field, most):
    party.anna.patch(party.hero, **{field: "ä" * most})
    answer = party.anna.refused(400, party.hero, "PATCH", **{field: "ä" * (most + 1)})
    assert str(most) in answer[field][0]


@pytest.mark.parametrize(
    ("limit", "room", "path", "body"),
    [
        ("MEMBERS", 4, "invites/{code}/", {}),
        ("CHARACTERS", 3, "{campaign}characters/", {}),
        ("NPCS", 1, "{campaign}npcs/", {"toughness": 3}),
        ("TRAITS", 19, "{campaign}traits/", {"kind": "skill"}),
        ("ITEMS", 1, "{hero}items/", {"kind": "bond"}),
        ("COMPANIONS", 1, "{hero}companions/", {}),
        ("TOKENS", 2, "tokens/", {}),
    ],
)
def test_a_full_list_names_its_limit(party, monkeypatch, limit, room, path, body):
    monkeypatch.setattr(limits, limit, room)
    person = Person() if limit == "MEMBERS" else party.gm
    path = path.format(code=party.row.invite_code, campaign=party.campaign, hero=party.hero)
    person.post(path, name="Last", **body)
    assert str(room) in person.refused(409, path, name="One too many", **body)["detail"]


@pytest.fixture
def clock(party, settings, monkeypatch):
    """Turns rate limits on, with fresh buckets and a time that the test sets."""
    settings.RATE_LIMITS = True
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: clock.now))
    for buckets in (throttle._actions, throttle._entrances):
        monkeypatch.setattr(buckets, "_levels", {})
    return clock


def test_a_member_has_a_burst_of_200_actions_and_then_20_a_second(party, clock):
    def speaks(person):
        return person.send("POST", party.campaign + "chat/", {"text": "Hi"})

    for _ in range(199):
        throttle.count_action(party.anna.member.pk)
    assert speaks(party.anna).status_code == 200
    refused = speaks(party.anna)
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert speaks(party.ben).status_code == 200
    clock.now += 1
    assert [speaks(party.anna).status_code for _ in range(21)] == [200] * 20 + [429]


def test_an_address_has_300_sign_ups_and_joins_an_hour(party, clock):
    invite = f"invites/{party.row.invite_code}/"
    for _ in range(299):
        throttle.count_entrance("127.0.0.1")
    Person().post(invite, name="Cleo")
    assert "300" in Person().refused(429, "accounts/", username="a", password=PASSWORD)["detail"]
    assert Person().send("POST", invite, {"name": "Dora"})["Retry-After"] == "12"
    Person().succeed("POST", invite, {"name": "Dora"}, REMOTE_ADDR="192.0.2.1")
