"""Tests that walk every route, so that a new one cannot be forgotten."""

import pytest

from campaigns.live import delivery
from campaigns.log import queries
from tests.scene import scene  # noqa: F401
from tests.sockets import sockets  # noqa: F401


@pytest.fixture(autouse=True)
def replay_the_whole_log(monkeypatch):
    """So that every event of a scene is drawn for every socket, however many there are."""
    monkeypatch.setattr(delivery, "FAR_BEHIND", 10**6)
    # In one batch, as a screen on which the last batch changes nothing never hears of its end.
    monkeypatch.setattr(queries, "EVENTS_PER_PAGE", 10**6)
