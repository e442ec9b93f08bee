"""Seeded campaigns over every action. SEEDS=1-50 plays others, `make test-random` fresh ones."""

import os
from contextlib import suppress
from random import Random

import pytest

from campaigns.errors import Conflict, NotFound
from campaigns.log.events import KINDS
from tests.party import rolled_back
from tests.random_play.invariants import check_the_log, check_the_rows, snapshot
from tests.random_play.knowledge import markers_in, shown_to, told_to
from tests.random_play.reading import Reader
from tests.random_play.table import Table, seeds
from tests.scene import ACTIONS
from tests.sheets.transfer.calls import assert_round_trip

LOOKS, MOVES_BETWEEN_LOOKS = 5, 150
CORRECTIONS = ("correct_check", "correct_harm", "back_to_original")


class Campaign(Table):
    def __init__(self, seed, sockets):
        super().__init__(seed)
        scene = self.scene
        self.readers = [Reader(scene, sockets, person) for person in (scene.anna, scene.ben, None)]

    def play(self, moves):
        self.restock()
        self.state = snapshot()
        for _move in range(moves):
            self.make_a_move()

    def make_a_move(self):
        scene, (person, move) = self.scene, self.next_turn()
        before, last = self.state, scene.row.events.latest("seq").seq
        if move.name in CORRECTIONS:
            before = self.without(int(move.path.split("/")[-3]))
        answer, events = self.send(person, move), []
        if answer.status_code < 300:
            self.state = snapshot()
            events = list(scene.row.events.filter(seq__gt=last).order_by("seq"))
            check_the_rows(scene.row, self.state)
            self.check_an_undo(move, events, before)
        for reader in self.readers:
            if events:
                reader.known |= shown_to(reader.member, self.state)
            for event in events:
                reader.known |= told_to(reader.member, event, move)
            if reader.person is person:
                reader.known |= markers_in(move.body)
                reader.check(move, answer.content.decode())

    def without(self, *numbers):
        """The state with these events undone, on the side."""
        with rolled_back():
            for seq in numbers:
                # It may have gone with the one after it.
                with suppress(Conflict, NotFound):
                    ACTIONS["undo"](self.scene.gm.user, id=self.scene.row.pk, seq=seq)
            return snapshot()

    def check_an_undo(self, move, events, before):
        """A correction begins with an undo, which stays when the new version is undone."""
        new = events[1:] if move.name in CORRECTIONS else events
        if new and all(KINDS[event.kind].is_play for event in new):
            assert self.without(*(event.seq for event in reversed(new))) == before, move


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", seeds(os.environ.get("SEEDS", "1")))
def test_no_play_breaks_an_invariant_or_shows_a_secret(seed, sockets, send, monkeypatch):
    # So that a socket gets all that it has missed, in one message.
    monkeypatch.setattr("campaigns.live.delivery.FAR_BEHIND", 10**6)
    monkeypatch.setattr("campaigns.log.queries.EVENTS_PER_PAGE", 10**6)
    dice = Random(seed)
    monkeypatch.setattr("campaigns.actions.play.SystemRandom", lambda: dice)
    campaign = Campaign(seed, sockets)
    scene, table = campaign.scene, campaign.readers[-1]
    for _look in range(LOOKS):
        campaign.play(MOVES_BETWEEN_LOOKS)
        for reader in campaign.readers:
            reader.catch_up()
        send()
        table.check("Discord", repr([request.body for request in scene.channel.requests]))
        check_the_log(scene.row)
    # Which few chance misses depends on the seed, so only CI's own has a tight bound.
    missed = ACTIONS.keys() - campaign.succeeded
    assert len(missed) < len(ACTIONS) / (10 if seed == 1 else 7), missed
    # Undo and corrections are where faults breed.
    assert sum(campaign.moves.succeeded[name] for name in ("undo", *CORRECTIONS)) > 20
    assert_round_trip(scene.row)
    print(f"{scene.row.last_seq} events, and no success for: {sorted(missed)}")
    # Readers who find little would prove little. The table screen has no journal or library.
    for_the_table = table.known - markers_in(campaign.state["page"], campaign.state["libraryentry"])
    for reader in campaign.readers:
        shown = for_the_table if reader is table else shown_to(reader.member, campaign.state)
        assert len(reader.found & shown) >= len(shown) / 4
