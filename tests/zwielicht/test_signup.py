"""By default, sign-up is open from this computer only."""

import re

import pytest
from django.test import Client

from campaigns.actions.accounts import make_signup_code
from tests.party import Party, Person
from tests.zwielicht.nginx import Nginx
from tests.zwielicht.table import PASSWORD, sign_up

HERE = {
    "by number": {"HTTP_HOST": "127.0.0.1:8000", "HTTP_ORIGIN": "http://127.0.0.1:8000"},
    "by name": {"HTTP_HOST": "localhost:8000"},
    "over IPv6": {"HTTP_HOST": "[::1]:8000", "REMOTE_ADDR": "::1"},
    "on a socket for both": {"HTTP_HOST": "127.0.0.1", "REMOTE_ADDR": "::ffff:127.0.0.1"},
}
PHONE = {"REMOTE_ADDR": "192.168.1.30", "HTTP_HOST": "192.168.1.20:8000"}
ELSEWHERE = {
    "a phone": PHONE,
    "outside a container": {"REMOTE_ADDR": "172.17.0.1", "HTTP_HOST": "localhost:8000"},
    "a forwarded port": {"HTTP_HOST": "play.example.org"},
    "another site's page": {"HTTP_ORIGIN": "https://elsewhere.example"},
    "a proxy that claims loopback": {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
    "a proxy that names the scheme": {"HTTP_X_FORWARDED_PROTO": "https"},
    "a proxy with the standard header": {"HTTP_FORWARDED": "for=203.0.113.9"},
    "a proxy with nginx's header": {"HTTP_X_REAL_IP": "203.0.113.9"},
    "a proxy that names itself": {"HTTP_VIA": "1.1 Caddy"},
    "no address": {"REMOTE_ADDR": "", "HTTP_HOST": "localhost"},
}


def signs_up(source, **more):
    body = {"username": "gm", "password": PASSWORD, **more}
    return Client(**source).post("/api/v1/accounts/", body).status_code


@pytest.mark.parametrize("source", HERE.values(), ids=HERE)
def test_the_host_needs_no_link(db, source):
    assert 'name="password"' in Client(**source).get("/").text
    assert signs_up(source) == 201


@pytest.mark.parametrize("source", ELSEWHERE.values(), ids=ELSEWHERE)
def test_everybody_else_needs_the_link(db, source):
    page = Client(**source).get("/").text
    assert 'name="password"' not in page and "Are you the host?" in page
    form = {"username": "gm", "password": PASSWORD, "name": "Dusk"}
    assert (Client(**source).post("/", form).status_code, signs_up(source)) == (403, 403)
    assert signs_up(source, signup_code=make_signup_code()) == 201


def test_the_host_can_open_it_to_everybody(db, settings):
    settings.SIGNUP_CHOSEN = True
    assert signs_up(PHONE) == 201


def test_a_guest_on_a_phone_makes_no_campaign_in_any_way(db):
    party = Party()
    export = party.gm.get(party.campaign + "export/")
    joined = Client(**PHONE).post(f"/api/v1/invites/{party.row.invite_code}/", {"name": "Cleo"})
    guest = Person(token=joined.json()["token"])
    guest.client.defaults |= PHONE
    guest.post("account/password/", username="cleo", password=PASSWORD)
    seat = guest.get(party.campaign)["member"]
    party.gm.post(f"members/{seat}/role/", role="gm")
    guest.refused(403, "campaigns/", name="Mine")
    guest.refused(403, "campaigns/import/", **export)
    guest.refused(403, party.campaign + "copy/", name="Mine")


def test_a_gm_who_has_signed_up_starts_campaigns_from_a_phone(db):
    gm = Person(token=Person().post("accounts/", username="gm", password=PASSWORD)["token"])
    gm.client.defaults |= PHONE
    assert gm.post("campaigns/", name="Dusk")["role"] == "gm"


def test_a_start_for_the_network_prints_the_link(make_server):
    server = make_server("--host", "0.0.0.0", ZWIELICHT_LAN_URL="").start()
    (code,) = re.findall(rf"{server.url}/signup/([\w-]+)/", server.log)
    assert sign_up(server.url, "host").status_code == 201
    afar = {"headers": {"Host": "laptop.test:8000"}}
    assert sign_up(server.url, "stranger", **afar).status_code == 403
    assert sign_up(server.url, "friend", code=code, **afar).status_code == 201


class BareNginx(Nginx):
    def site(self):
        return re.sub(r"proxy_(set_header|http_version) .*", "", super().site())


@pytest.mark.slow
def test_a_proxy_that_adds_no_header_does_not_open_sign_up(tmp_path):
    proxy = BareNginx(tmp_path)
    del proxy.upstream.environment["ZWIELICHT_PUBLIC_URL"]
    with proxy, proxy.upstream:
        assert sign_up(proxy.url, "stranger", verify=proxy.tls).status_code == 403
