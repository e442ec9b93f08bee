from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.utils import timezone

from campaigns import limits
from campaigns.actions.accounts import make_signup_code
from campaigns.models import ApiToken, SignupLink
from tests.factories import PASSWORD, UserFactory
from tests.party import Person, everything

pytestmark = pytest.mark.django_db


def log_in(username, password, address="192.0.2.1"):
    body = {"username": username, "password": password}
    return Person().send("POST", "login/", body, REMOTE_ADDR=address)


def test_a_new_account_gets_a_token_and_only_digests_are_stored():
    token = Person().post("accounts/", username="Jörg", password=PASSWORD)["token"]
    assert Person(token=token).get("account/")["username"] == "jörg"
    assert token not in str(everything()) and PASSWORD not in str(everything())
    assert log_in("JÖRG", PASSWORD).status_code == 201


@pytest.mark.parametrize(
    ("field", "value"),
    [("username", " "), ("username", "x" * 101), ("username", "TAKEN"), ("password", "short")],
)
def test_bad_credentials_are_named(field, value):
    UserFactory(username="taken")
    body = {"username": "new", "password": PASSWORD, field: value}
    assert list(Person().refused(400, "accounts/", **body)) == [field]


def test_closed_sign_up_takes_each_link_once_and_not_after_it_expires(settings):
    settings.SIGNUP_OPEN = False
    Person().refused(403, "accounts/", username="a", password=PASSWORD)
    code = make_signup_code()
    token = Person().post("accounts/", username="a", password=PASSWORD, signup_code=code)["token"]
    assert Person(token=token).post("campaigns/", name="Dusk")["role"] == "gm"
    Person().refused(403, "accounts/", username="b", password=PASSWORD, signup_code=code)
    code = make_signup_code()
    SignupLink.objects.update(expires_at=timezone.now())
    Person().refused(403, "accounts/", username="b", password=PASSWORD, signup_code=code)


def test_with_closed_sign_up_a_guest_can_join_but_not_host(party, settings):
    settings.SIGNUP_OPEN = False
    guest = Person(token=Person().post(f"invites/{party.row.invite_code}/", name="Cleo")["token"])
    guest.refused(403, "campaigns/", name="Mine")


def test_failed_log_ins_cool_off_for_that_user_at_that_address_only(settings):
    settings.AXES_ENABLED = True
    UserFactory(username="anna"), UserFactory(username="ben")
    statuses = [log_in("anna", "wrong").status_code for _ in range(limits.FAILED_LOGINS)]
    assert statuses == [400] * (limits.FAILED_LOGINS - 1) + [429]
    locked = log_in("Anna", PASSWORD)
    assert (locked.status_code, locked["Retry-After"]) == (429, "300")
    assert log_in("ben", PASSWORD).status_code == 201
    assert log_in("anna", PASSWORD, "192.0.2.2").status_code == 201
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert log_in("anna", PASSWORD).status_code == 201


def test_a_guest_adds_a_password_and_then_needs_it_to_change_it(party):
    assert not party.ben.post("account/password/", username="ben", password=PASSWORD)["is_guest"]
    assert log_in("ben", PASSWORD).status_code == 201
    change = {"username": "ben", "password": "another password"}
    assert list(party.ben.refused(400, "account/password/", **change)) == ["current_password"]
    party.ben.post("account/password/", **change, current_password=PASSWORD)
    assert log_in("ben", PASSWORD).status_code == 400


def test_a_revoked_token_stops_working(party):
    made = party.anna.post("tokens/", name="Bot")
    assert [token["name"] for token in Person(token=made["token"]).list("tokens/")][-1] == "Bot"
    party.anna.delete(f"tokens/{made['id']}/")
    Person(token=made["token"]).refused(401, "account/", "GET")


def test_a_deleted_account_leaves_its_seat_free_and_its_character_in_place(party):
    party.anna.refused(400, "account/delete/", current_password="wrong")
    party.anna.post("account/delete/", current_password=PASSWORD)
    seats = {seat["name"]: seat["free"] for seat in party.gm.list(party.campaign + "members/")}
    assert seats == {"Greta": False, "Anna": True, "Ben": False}
    assert party.sheet("owner")["name"] == "Anna"
    assert not ApiToken.objects.filter(user=party.anna.user.pk).exists()


def test_logging_in_at_the_limit_replaces_the_oldest_token_of_a_log_in(monkeypatch):
    monkeypatch.setattr("campaigns.limits.TOKENS", 3)
    account = {"username": "greta", "password": "a long password"}
    tokens = [Person().post(path, **account)["token"] for path in ["accounts/", *["login/"] * 3]]
    answers = [Person(token=token).send("GET", "account/").status_code for token in tokens]
    assert answers == [200, 401, 200, 200]


def test_user_names_that_look_alike_are_one_account(party):
    UserFactory(username="t'vel")
    for typed in ("T’Vel", "t'vel\u200b"):
        body = {"username": typed, "password": PASSWORD}
        assert list(Person().refused(400, "accounts/", **body)) == ["username"]
        assert list(party.ben.refused(400, "account/password/", **body)) == ["username"]
        token = log_in(typed, PASSWORD).json()["token"]
        assert Person(token=token).get("account/")["username"] == "t'vel"


def test_older_accounts_whose_names_look_alike_both_keep_working():
    for name in ("t'vel", "t’vel"):
        person = Person(user=UserFactory(username=name))
        change = {"username": name, "password": f"for {name} only", "current_password": PASSWORD}
        person.post("account/password/", **change)
        assert log_in(name, change["password"]).status_code == 201


def test_another_spelling_of_the_name_does_not_escape_the_cool_off(settings):
    settings.AXES_ENABLED = True
    UserFactory(username="anna")
    for _attempt in range(limits.FAILED_LOGINS):
        log_in("anna", "wrong")
    assert log_in("anna\u200b", PASSWORD).status_code == 429


@pytest.mark.parametrize(("option", "status"), [({}, 401), ({"revoke_tokens": "false"}, 200)])
def test_a_new_password_on_the_page_revokes_the_tokens_unless_they_are_kept(party, option, status):
    change = {"username": "anna", "password": "another password", **option}
    browser = party.anna.browser()
    assert 'name="revoke_tokens" value="false">Keep my API' in browser.get("/account/").text
    browser.post("/api/v1/account/password/", change | {"current_password": PASSWORD})
    assert party.anna.send("GET", "account/").status_code == status
    assert ("tokens still work" in browser.get("/account/?saved").text) == (status == 200)
    party.ben.get("account/")


@pytest.mark.parametrize(
    ("option", "statuses"),
    [
        ({}, [200, 401]),
        ({"revoke_tokens": False}, [200, 200]),
        ({"revoke_tokens": True}, [401, 401]),
    ],
)
def test_a_new_password_spares_only_the_token_in_use(party, option, statuses):
    thief = Person(token=party.anna.post("tokens/", name="Stolen")["token"])
    change = {"username": "anna", "password": "another password", **option}
    party.anna.refused(400, "account/password/", **change, current_password="wrong")
    party.anna.post("account/password/", **change, current_password=PASSWORD)
    assert [each.send("GET", "account/").status_code for each in (party.anna, thief)] == statuses


def test_all_of_a_users_tokens_are_revoked_at_once(party):
    bot = Person(token=party.anna.post("tokens/", name="Bot")["token"])
    party.anna.delete("tokens/")
    statuses = [p.send("GET", "account/").status_code for p in (party.anna, bot, party.ben)]
    assert statuses == [401, 401, 200]


@pytest.mark.parametrize("flags", [[], ["--revoke-tokens"]])
def test_the_command_line_revokes_the_tokens_unless_they_are_kept(monkeypatch, flags):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another password")
    bot = Person(user=UserFactory(username="t'vel"))
    assert "still work: 1" in call_command("changepassword", "T’Vel", "--keep-tokens")
    bot.get("account/")
    assert "revoked: 1" in call_command("changepassword", "T’Vel", *flags)
    bot.refused(401, "account/", "GET")
