"""What every kind of event declares, and that every stored one can be read through its type."""

import json
import sqlite3
from contextlib import closing

import pytest

from campaigns.log.events import KINDS, Redone, UndoableEvent, Words, changes_of, data_of
from campaigns.log.visibility import SeenEvent, seen_data
from campaigns.models import Event
from campaigns.stored import STORED
from sheets.core.events import ARMOUR_CLEARED, LAPSED, REFILLED, STANDING, Involved, having_bonus
from sheets.transfer.envelope import FORMAT_VERSION
from sheets.undoing.reliance import read_by
from tests.fixtures import FOLDER


def stored_events(version=FORMAT_VERSION):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((FOLDER / f"version-{version}/database.sql").read_text("utf-8"))
        rows = database.execute("SELECT kind, data, changes FROM campaigns_event").fetchall()
    return [
        Event(kind=kind, data=json.loads(data), changes=json.loads(changes))
        for kind, data, changes in rows
    ]


@pytest.mark.parametrize("kind", sorted(kind for kind in KINDS if KINDS[kind].is_play))
def test_every_kind_of_play_declares_what_it_relies_on(kind):
    assert issubclass(KINDS[kind], UndoableEvent)
    assert "relies_on" in vars(KINDS[kind]), "Write the method, or `relies_on = nothing`."


def test_play_relies_only_on_what_play_can_write():
    states = {STANDING, ARMOUR_CLEARED, LAPSED[2], REFILLED[2], *map(having_bonus, range(21))}
    fields = {field for stored in STORED for field in stored.undoable} | states
    read = {field for event in stored_events() for _name, _id, field in read_by(event)}
    assert len(read) > 15
    assert read - fields == set()


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_event_that_a_version_stored_reads_as_its_kind_and_as_the_shared_shapes(version):
    for event in stored_events(version):
        data = data_of(event)
        assert type(data) is KINDS[event.kind]
        assert len(changes_of(event)) == len(event.changes)
        for shape in (Words, Redone, Involved):
            shared = data_of(event, shape)
            for field in set(shape.__struct_fields__) & set(data.__struct_fields__):
                assert getattr(shared, field) == getattr(data, field)


def test_an_event_reads_and_has_its_moment_without_the_fields_that_a_player_does_not_get():
    assert {event.kind for event in stored_events()} == KINDS.keys()
    for event in stored_events():
        withheld = KINDS[event.kind].withheld(from_outsider=True)
        data = {name: value for name, value in event.data.items() if name not in withheld}
        seen = seen_data(SeenEvent(1, event.kind, None, None, 1, None, data, [], *[False] * 3))
        assert not any(getattr(seen, field) for field in withheld)
        assert seen.moment() == data_of(event).moment()
