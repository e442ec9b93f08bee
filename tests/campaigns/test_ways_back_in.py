"""Every page that turns somebody away says how to go on."""

import re

import pytest

from campaigns.models import Campaign, SeatClaim, User
from tests.campaigns.browsers import Browser, address_of
from tests.factories import PASSWORD
from tests.party import Person, everything, upload

pytestmark = pytest.mark.django_db


def invite(party):
    return f"/join/{party.row.invite_code}/"


def links(page):
    return re.findall(r'href="([^"]*)"', page.text.partition("<main")[2].partition("</main>")[0])


def answer_claim(party, grant):
    party.gm.post(f"claims/{SeatClaim.objects.get().pk}/", grant=grant)


def test_a_phone_whose_seat_has_moved_can_log_in_from_every_page_that_it_meets(party):
    phone, laptop = party.ben.browser(), Browser()
    laptop.submit(invite(party), name="Ben", claim="true")
    answer_claim(party, grant=True)
    Person(user=party.row.members.get(name="Ben").user).post(
        "account/password/", username="ben", password=PASSWORD
    )
    assert f"/login/?next=/{party.friend}" in links(phone.get(f"/{party.friend}"))
    assert "/login/" in links(phone.get("/"))
    refused = phone.post(invite(party), {"name": "Ben"})
    assert "log in with your password" in refused.text
    (link,) = links(refused)
    page = phone.post(link, {"username": "ben", "password": PASSWORD}, follow=True)
    assert address_of(page) == f"/{party.friend}"


def test_a_guest_with_a_seat_is_warned_before_logging_in_as_somebody_else(party):
    assert "loses it" in party.ben.browser().get("/login/").text
    assert "loses it" not in party.anna.browser().get("/login/").text


def test_a_waiting_claim_is_mentioned_to_both_sides_until_it_is_answered(party):
    phone, gm, waiting = Browser(), party.gm.browser(), f"/{party.campaign}claim/"
    phone.submit(invite(party), name="Ben", claim="true")

    def mentions():
        return [
            waiting in links(phone.get("/")),
            waiting in links(phone.get(invite(party))),
            phone.get(f"/{party.campaign}").get("Location") == waiting,
            "asks for a seat" in gm.get("/").text,
            "I am <b>Ben</b>" in gm.get(f"/{party.campaign}settings/").text,
        ]

    assert all(mentions())
    assert "asks for a seat" not in party.anna.browser().get("/").text
    assert address_of(phone.submit(invite(party), name="Ben")) == waiting
    answer_claim(party, grant=False)
    assert not any(mentions())
    assert links(phone.get(waiting)) == [invite(party)]


@pytest.mark.parametrize(("lost", "says"), [("token", "out of date"), ("cookie", "needs cookies")])
def test_a_stale_join_form_comes_back_filled_in_and_then_works(party, lost, says):
    phone = Browser()
    form = phone.fill(invite(party), name="Cleo")
    phone.cookies.clear()
    if lost == "token":
        phone.get("/")
    before = everything()
    page = phone.post(invite(party), form)
    assert (page.status_code, everything()) == (403, before)
    assert says in page.text and 'value="Cleo"' in page.text and "proxy" not in page.text
    form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]
    assert address_of(phone.post(invite(party), form, follow=True)).endswith("/party/")


@pytest.mark.parametrize("path", ["/", "/login/", "/logout/", "/language/", "/api/v1/tokens/"])
def test_only_a_wrong_origin_brings_advice_about_proxies(party, path):
    browser = party.gm.browser(enforce_csrf_checks=True)
    browser.get("/")
    before = everything()
    for origin, is_blamed in {"http://testserver": False, "https://play.example.org": True}.items():
        page = browser.post(path, {"name": "Dusk"}, headers={"Origin": origin})
        assert (page.status_code, "proxy" in page.text) == (403, is_blamed)
    assert everything() == before


@pytest.mark.parametrize("way_out", ["hand over", "delete"])
def test_the_only_gm_deletes_their_account_only_after_the_campaign_is_settled(party, way_out):
    browser, route = party.gm.browser(), "/api/v1/account/delete/"
    page, before = browser.get("/account/"), everything()
    assert route not in page.text
    assert f"/{party.campaign}settings/#seats" in links(page)
    refused = browser.post(route, {"current_password": PASSWORD})
    assert (refused.status_code, everything()) == (409, before)
    assert party.row.name in refused.json()["detail"]
    party.gm.refused(409, route, current_password=PASSWORD)
    if way_out == "hand over":
        party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    else:
        party.gm.post(party.campaign + "delete/", name=party.row.name)
    assert route in browser.get("/account/").text
    assert browser.post(route, {"current_password": PASSWORD}).status_code == 204


def test_the_only_gm_is_not_offered_to_log_out_without_a_password(party):
    party.gm.post(f"members/{party.ben.member.pk}/role/", role="gm")
    assert "/logout/" in party.ben.browser().get("/account/").text
    party.gm.delete(f"members/{party.gm.member.pk}/")
    assert "/logout/" not in party.ben.browser().get("/account/").text


def test_a_removed_members_character_reads_free_only_once_the_gm_has_freed_it(party):
    party.gm.delete(f"members/{party.anna.member.pk}/")
    dialog = party.gm.browser().get(f"/{party.hero}dialogs/more/").text
    assert re.findall(r"<option[^>]* selected[^>]*>([^<]*)", dialog) == [
        "nobody, since Anna has left"
    ]
    assert "Ask the GM" in party.ben.refused(409, party.hero + "claim/")["detail"]
    party.gm.post(party.hero + "owner/", owner=None)
    party.ben.post(party.hero + "claim/")
    assert party.sheet("owner")["name"] == "Ben"


def test_an_empty_server_takes_an_import_as_its_first_campaign(party):
    export = party.gm.send("GET", party.campaign + "export/").content
    Campaign.objects.all().delete(), User.objects.all().delete()
    laptop = Browser()
    assert 'name="import"' in laptop.get("/").text
    page = laptop.submit("/", username="marit", password=PASSWORD, name="", **{"import": "true"})
    assert "/api/v1/campaigns/import/" in page.text and not Campaign.objects.exists()
    laptop.post("/api/v1/campaigns/import/", laptop.fill("/", file=upload(export)))
    assert User.objects.get().seats.get().campaign.name == party.row.name
