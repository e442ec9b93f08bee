"""The front page's way into the adventure, without a password."""

import pytest
from django.utils import timezone

from campaigns import throttle
from campaigns.actions.accounts import make_signup_code, may_host
from campaigns.models import Campaign, SignupLink, User
from tests.campaigns.browsers import Browser, address_of
from tests.factories import PASSWORD
from tests.party import Person
from zwielicht.hosting.signup import advice

pytestmark = pytest.mark.django_db
LOOK = {"look_around": "true"}


@pytest.fixture
def link(settings):
    settings.SIGNUP_OPEN = False
    return f"/signup/{make_signup_code()}/"


def keep(guest):
    Person(user=guest).post("account/password/", username="marit", password=PASSWORD)
    return User.objects.get(username="marit")


@pytest.mark.parametrize(
    ("language", "name"), [("en", "Tomorrow’s Dead"), ("de", "Die Toten von morgen")]
)
def test_one_click_opens_the_adventure_as_a_guest_who_is_its_gm(language, name):
    browser = Browser()
    browser.cookies["django_language"] = language
    page = browser.submit("/", **LOOK)
    seat = User.objects.get().seats.get()
    assert address_of(page) == f"/campaigns/{seat.campaign_id}/"
    assert (seat.is_gm, seat.user.is_guest, seat.campaign.name) == (True, True, name)
    assert "banner keeping" in page.text
    assert 'action="/logout/"' not in browser.get("/account/").text


def test_fetching_the_page_makes_nobody():
    assert "Look around first" in Browser().get("/", LOOK).text
    assert not User.objects.exists()


@pytest.mark.parametrize("first_tap", [Browser.lose_answer, Browser.lose_page])
@pytest.mark.parametrize("is_open", [True, False])
def test_a_second_tap_leads_to_the_same_campaign(first_tap, is_open, link, settings):
    settings.SIGNUP_OPEN = is_open
    browser, path = Browser(), "/" if is_open else link
    form = browser.fill(path, **LOOK)
    first_tap(browser, path, form)
    page = browser.post(path, form, follow=True)
    assert address_of(page) == f"/campaigns/{Campaign.objects.get().pk}/"
    assert page.wsgi_request.user == User.objects.get()


def test_an_old_tab_does_not_replace_a_log_in(party):
    page = party.anna.browser().post("/", LOOK, follow=True)
    assert (address_of(page), page.wsgi_request.user) == ("/", party.anna.user)
    assert Campaign.objects.count() == 1


def test_it_counts_as_an_entrance(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(throttle, "_entrances", throttle.Buckets(per_second=0.001, burst=1))
    assert [Browser().submit("/", **LOOK).status_code for _ in range(2)] == [200, 429]
    assert User.objects.count() == 1


def test_where_sign_up_is_closed_it_needs_a_link_that_is_still_good(link):
    SignupLink.objects.update(expires_at=timezone.now())
    for path in ("/", "/signup/wrong/", link):
        assert "Look around first" not in Browser().get(path).text
        browser = Browser()
        assert browser.post(path, browser.fill("/login/", **LOOK)).status_code == 403
    assert not User.objects.exists()


def test_a_link_admits_one_visitor_to_one_campaign_and_stays_good_for_signing_up(link):
    Browser().submit(link, **LOOK)
    guest = User.objects.get()
    Person(user=guest).refused(403, "campaigns/", name="Another")
    assert Browser().submit(link, **LOOK).status_code == 403
    assert (User.objects.count(), Campaign.objects.count()) == (1, 1)

    page = Browser().submit(link, username="ada", password=PASSWORD, name="Dusk")
    assert page.wsgi_request.user.may_host
    assert not may_host(keep(guest))


def test_keeping_the_campaign_uses_the_link_up_as_signing_up_does(link):
    Browser().submit(link, **LOOK)
    kept = keep(User.objects.get())
    assert kept.may_host and kept.seats.get().is_gm
    assert not SignupLink.objects.exists()


@pytest.mark.parametrize("is_still_open", [True, False])
def test_keeping_it_gives_no_more_than_signing_up_then_would(settings, is_still_open):
    Browser().submit("/", **LOOK)
    settings.SIGNUP_OPEN = is_still_open
    assert keep(User.objects.get()).may_host == is_still_open


def test_the_host_is_offered_a_link_until_somebody_has_a_password():
    Browser().submit("/", **LOOK)
    assert "/signup/" in advice("http://localhost")
    keep(User.objects.get())
    assert "/signup/" not in advice("http://localhost")


def test_the_sign_up_form_warns_a_guest_who_would_lose_their_campaign(link):
    browser = Browser()
    browser.submit(link, **LOOK)
    assert "Set a password for it first" in browser.get(link).text
