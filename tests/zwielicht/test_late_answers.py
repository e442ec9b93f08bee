"""Long work behind a proxy that gives up on an answer."""

import os
from types import SimpleNamespace

import httpx
import pytest

from tests.servers import Server, until
from tests.zwielicht.gate import gated, held_up
from tests.zwielicht.nginx import Nginx
from tests.zwielicht.table import Table, call
from zwielicht.http import late_answers

pytestmark = pytest.mark.slow
AT_ONCE = {"Prefer": "respond-async, wait=0"}


class ImpatientNginx(Nginx):
    def site(self):
        return super().site().replace("proxy_read_timeout 10m", "proxy_read_timeout 5s")


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx = ImpatientNginx(tmp_path_factory.mktemp("proxy"))
    with nginx, gated(nginx.upstream):
        yield nginx


@pytest.fixture
def table(proxy, request):
    return Table(proxy.url, username=request.node.name, code=proxy.signup_code(), verify=proxy.tls)


@pytest.fixture
def client(proxy, table):
    options = {"headers": table.headers, "verify": proxy.tls, "trust_env": False, "timeout": 60}
    with httpx.Client(base_url=proxy.url, **options) as opened:
        yield opened


def collect(client, first):
    until(lambda: client.get(first.headers["Location"]).status_code != 202)
    return client.get(first.headers["Location"])


def test_an_export_and_its_import_arrive_later(proxy, table, client):
    table.say("x" * 2000)
    route = f"/api/v1/campaigns/{table.id}/export/"
    usual = client.get(route)
    with held_up(proxy.upstream):
        export = client.get(route, headers=AT_ONCE)
        imported = client.post("/api/v1/campaigns/import/", json=usual.json(), headers=AT_ONCE)
        assert (export.status_code, imported.status_code) == (202, 202)
        assert client.get(export.headers["Location"]).status_code == 202
    late = collect(client, export)
    assert late.content == usual.content
    assert late.headers["Content-Disposition"] == usual.headers["Content-Disposition"]
    made = collect(client, imported)
    assert made.status_code == 201
    assert [c["id"] for c in table.get("campaigns/")["results"]] == [table.id, made.json()["id"]]

    for headers in ({}, {"Authorization": "Token another"}):
        other = call(
            "GET", proxy.url + export.headers["Location"], headers=headers, verify=proxy.tls
        )
        assert other.status_code == 404


def test_a_refusal_arrives_later_too_and_a_quick_answer_at_once(proxy, client):
    with held_up(proxy.upstream):
        first = client.post("/api/v1/campaigns/import/", json={"format": "x"}, headers=AT_ONCE)
    assert collect(client, first).status_code == 400
    assert client.get("/api/v1/account/", headers={"Prefer": "respond-async"}).status_code == 200


def test_a_program_that_is_cut_off_repeats_its_key_and_gets_one_campaign(proxy, table, client):
    export, key = table.get(f"campaigns/{table.id}/export/"), {"Idempotency-Key": "once"}
    with held_up(proxy.upstream):
        assert client.post("/api/v1/campaigns/import/", json=export, headers=key).status_code == 504
    until(lambda: len(table.get("campaigns/")["results"]) == 2)
    # This body would be refused, if it were read again.
    again = client.post("/api/v1/campaigns/import/", json={}, headers=key).raise_for_status()
    assert [c["id"] for c in table.get("campaigns/")["results"]] == [table.id, again.json()["id"]]


def test_a_repeated_import_of_notes_is_not_read_again(table, client):
    route, key = f"/api/v1/campaigns/{table.id}/pages/import/", {"Idempotency-Key": "once"}
    first = client.post(route, files={"file": ("Docks.md", b"Fog.")}, headers=key)
    assert client.post(route, headers=key).json() == first.raise_for_status().json()


def test_another_process_knows_whether_the_work_goes_on(make_server):
    first = gated(make_server()).start()
    table = Table(first.url)
    with Server(first.folder / "second", ZWIELICHT_DATA_DIR=str(first.data_dir)) as second:
        with held_up(first):
            route = f"{first.url}/api/v1/campaigns/{table.id}/export/"
            address = call("GET", route, headers=table.headers | AT_ONCE).headers["Location"]
            assert call("GET", second.url + address, headers=table.headers).status_code == 202
            first.kill()
        assert call("GET", second.url + address, headers=table.headers).status_code == 404


def test_answers_neither_stay_nor_fill_the_disk(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    (folder := tmp_path / "answers").mkdir()
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: SimpleNamespace(free=50_000_000))
    start = {"status": 200, "headers": []}
    with pytest.raises(OSError):
        late_answers._store(folder / "large", [start, {"body": bytes(2_000_000)}])
    for name in ("old", "new"):
        late_answers._store(folder / name, [start, {"body": b"{}"}])
    os.utime(folder / "old", (0, 0))
    late_answers.remove_old()
    assert [file.name for file in folder.iterdir()] == ["new"]


def test_a_stranger_and_a_token_leave_no_waiting_answer(proxy, table, client):
    stranger = {"headers": AT_ONCE, "verify": proxy.tls}
    for path, status in (("/api/v1/campaigns/", 401), ("/login/", 200)):
        assert call("GET", proxy.url + path, **stranger).status_code == status
    assert client.post("/api/v1/tokens/", json={"name": "Bot"}, headers=AT_ONCE).status_code == 201
