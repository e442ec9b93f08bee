"""A campaign in which everything can happen, and who does what next."""

from random import Random

from django.db import connection

from campaigns.models import SeatClaim
from tests.factories import MemberFactory
from tests.party import Person
from tests.random_play.moves import SEAT_CHANGES, Move, Moves
from tests.scene import ACTIONS, GM, HANDLERS, Scene
from tests.sheets.resolution.examples import new_item


def seeds(text):
    """One number, or a range such as 1-50."""
    first, _dash, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def query(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


class Table:
    def __init__(self, seed):
        self.scene = scene = Scene()
        scene.outsider.member.campaign.delete()
        new_item(scene, "weapon", "Pistol", damage="d3", tags=["Surprising", "Unreliable"])
        SeatClaim.objects.all().delete()
        self.guests, self.succeeded = [], set()
        # Each route's example comes up once. They reach what chance seldom does.
        self.examples = [
            Move(name, HANDLERS[name][0], example.path, example.body, is_example=True)
            for name in ACTIONS
            if name not in SEAT_CHANGES and (example := scene.examples[name])
        ]
        regulars = [person.member.pk for person in (scene.gm, scene.anna, scene.ben)]
        self.moves = Moves(Random(seed), query, regulars)
        self.moves.random.shuffle(self.examples)
        # They are taken from the end, and one that deletes would spoil those after it.
        self.examples.sort(key=lambda move: not move.name.startswith(("delete_", "remove_")))

    def restock(self):
        """Restores what no action brings back: Discord, and a guest with a rival."""
        scene, name = self.scene, f"Guest {len(self.guests)}"
        scene.gm.post(scene.campaign + "discord/", url=scene.channel.url)
        self.guests.append(Person(MemberFactory(campaign=scene.row, name=name, user__guest=True)))
        scene.row.refresh_from_db()
        Person().post(f"invites/{scene.row.invite_code}/", name=name, claim=True)

    def next_turn(self):
        scene, is_example = self.scene, self.examples and self.moves.chance(0.7)
        move = self.examples.pop() if is_example else self.moves.next()
        is_for_gms = scene.examples[move.name].who == GM
        players = [] if is_example else [scene.anna, scene.anna, scene.ben, *self.guests[-2:]]
        return self.moves.pick(players + [scene.gm] * (45 if is_for_gms else 8)), move

    def send(self, person, move, *, key=None):
        """A move succeeds or is refused, and never breaks."""
        answer = person.send(move.method, move.path, move.body, key=key)
        if answer.status_code not in (400, 403, 404, 409):
            assert answer.status_code < 300, (move, answer.content)
            self.succeeded.add(move.name)
            self.moves.succeeded.update([] if move.is_example else [move.name])
        return answer
