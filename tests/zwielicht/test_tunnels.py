"""The manual's recipes, behind a local proxy that sends the headers of each tunnel."""

import re
import shlex

import httpx
import pytest
from django.test import Client

from tests.party import Party
from tests.servers import Server
from tests.zwielicht import manual
from tests.zwielicht.nginx import Nginx
from tests.zwielicht.table import PASSWORD, Table, next_event, sign_up

VISITOR = "203.0.113.9"
# Both keep the Host header, and connect from loopback.
HEADERS = {
    "ts.net": {
        "X-Forwarded-Host": "$http_host",
        "X-Forwarded-For": VISITOR,
        "X-Forwarded-Proto": "https",
        "Tailscale-Funnel-Request": "?1",
    },
    "trycloudflare.com": {
        "Accept-Encoding": "gzip",
        "Cf-Connecting-Ip": VISITOR,
        "Cf-Visitor": '{"scheme":"https"}',
        "X-Forwarded-For": VISITOR,
        "X-Forwarded-Proto": "https",
    },
}
# A name that stands for this computer's address on the network. It is only ever a Host header.
LAN_HOST = "laptop.test:8000"


class Tunnel(Nginx):
    def __init__(self, folder, domain):
        super().__init__(folder)
        self._headers = HEADERS[domain]
        recipe = re.sub(r"https://\S+", self.url, manual.block("sh", domain))
        _zwielicht, _serve, *flags = shlex.split(recipe)
        self.upstream = Server(folder / "upstream", *flags, ZWIELICHT_LAN_URL=f"http://{LAN_HOST}")

    def site(self):
        site = re.sub(r"proxy_set_header X-Forwarded.*", "", super().site())
        added = "".join(f"proxy_set_header {name} '{v}';" for name, v in self._headers.items())
        return site.replace("proxy_pass", f"{added} proxy_pass")


def browser(url, **options):
    return httpx.Client(base_url=url, trust_env=False, follow_redirects=False, **options)


def submit(client, path, origin, **fields):
    client.get(path).raise_for_status()
    form = {**fields, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    assert client.post(path, data=form, headers={"Origin": origin}).status_code == 302
    return {cookie.secure for cookie in client.cookies.jar}


@pytest.mark.slow
@pytest.mark.parametrize("domain", HEADERS)
def test_friends_play_through_the_tunnel_beside_those_at_home(tmp_path, domain):
    with Tunnel(tmp_path, domain) as tunnel, tunnel.upstream as server:
        assert sign_up(tunnel.url, "stranger", verify=tunnel.tls).status_code == 403
        code = re.search(rf"{tunnel.url}/signup/([\w-]+)/", server.log)[1]
        table = Table(tunnel.url, code=code, verify=tunnel.tls)
        invite = f"/join/{table.invite_code}/"
        with (
            browser(tunnel.url, verify=tunnel.tls) as friend,
            browser(server.url, headers={"Host": LAN_HOST}) as neighbour,
            browser(server.url) as gm,
            table.socket(ssl=tunnel.tls, origin=tunnel.url) as socket,
        ):
            assert submit(friend, invite, tunnel.url, name="Far") == {True}
            assert submit(neighbour, invite, f"http://{LAN_HOST}", name="Near") == {False}
            joined = [next_event(socket, "joined")["data"]["member"]["name"] for _both in "12"]
            assert joined == ["Far", "Near"]

            submit(gm, "/login/", server.url, username="gm", password=PASSWORD)
            dialog = gm.get(f"/campaigns/{table.id}/dialogs/invite/").text
            assert f'"{tunnel.url}{invite}"' in dialog and f'"http://{LAN_HOST}{invite}"' in dialog
            assert "plain http" not in server.log

            passed_on = {"X-Forwarded-For": VISITOR, "X-Forwarded-Proto": "http"}
            assert (
                gm.get("/login/", headers=passed_on).headers["Location"] == f"{tunnel.url}/login/"
            )


@pytest.mark.parametrize("domain", HEADERS)
@pytest.mark.parametrize(("is_chosen", "status"), [(False, 403), (True, 201)])
def test_a_forgotten_tunnel_does_not_open_sign_up(db, settings, caplog, domain, is_chosen, status):
    def signs_up(name, headers):
        body = {"username": name, "password": PASSWORD}
        return Client().post("/api/v1/accounts/", body, headers=headers).status_code

    settings.SIGNUP_CHOSEN = is_chosen
    assert signs_up("stranger", HEADERS[domain]) == status
    assert "--public-url" in caplog.text
    assert signs_up("host", {}) == 201


def test_the_invite_dialog_gives_the_manuals_commands(db):
    party = Party()
    page = party.gm.browser().get(f"/{party.campaign}dialogs/invite/", SERVER_PORT="8000")
    for tool in ("tailscale funnel", "cloudflared tunnel"):
        assert f'value="{manual.block("sh", tool).strip()}"' in page.content.decode()
