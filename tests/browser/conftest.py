"""One Chromium and one real server for all these tests. Each test has a campaign of its own."""

import os
from shutil import which

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import LAN_HOST, PATIENCE_MS, Crowd
from tests.browser.table import Table
from tests.servers import Server, program


# Playwright keeps an event loop running, which must be gone before the other tests start.
@pytest.fixture(scope="package")
def chromium():
    """The program that CHROMIUM names, or one on the PATH. The headless shell is much quicker."""
    path = program(os.environ.get("CHROMIUM") or which("chromium-headless-shell") or "chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            args=[
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-gpu",
                "--no-proxy-server",
                f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
            ],
        )


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="package")
def host_cookies(chromium, server):
    """The log-in of one account that runs most campaigns, because hashing a password is slow."""
    with Crowd(chromium, server) as crowd:
        return crowd.sign_up("Marit").http.cookies


@pytest.fixture
def crowd(chromium, server):
    with Crowd(chromium, server) as people:
        yield people


@pytest.fixture
def table(crowd, host_cookies):
    return Table(crowd, crowd.person(cookies=host_cookies))


@pytest.fixture
def german_table(crowd, host_cookies):
    """For budgets, as German is longer."""
    return Table(crowd, crowd.person(cookies=host_cookies, locale="de-DE"), "de")


@pytest.fixture
def fragile_table(chromium, make_server):
    """On a server of its own, which the test may kill."""
    with Crowd(chromium, make_server().start()) as people:
        yield Table(people, people.sign_up("Marit"))


@pytest.fixture
def gm(table):
    """At the dashboard."""
    return table.gm.open(table.path)


@pytest.fixture
def jonas(table):
    """On a phone, at the sheet of Ysolde Marrow."""
    return table.seat("Jonas", table.ysolde).open(table.path)


@pytest.fixture
def kai(table):
    """On a phone, at the sheet of Corvin Hale, who has armour."""
    return table.seat("Kai", table.corvin).open(table.path)
