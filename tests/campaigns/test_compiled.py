import pytest

from campaigns.compiled import compiled_once
from campaigns.models import Member
from tests.factories import MemberFactory

pytestmark = pytest.mark.django_db


def test_a_query_is_built_once_and_takes_new_values_at_each_call():
    builds = []

    @compiled_once
    def players(name, campaign_id):
        builds.append(name)
        return Member.objects.filter(campaign=campaign_id, role="player", name=name)

    anna, ben = MemberFactory(name="Anna"), MemberFactory(name="100% Ben'; --")
    assert players(anna.name, anna.campaign_id) == [anna]
    assert players(ben.name, ben.campaign_id) == [ben]
    assert players(anna.name, ben.campaign_id) == []
    assert len(builds) == 1


def test_a_query_may_take_any_number_of_values():
    among = compiled_once(lambda *ids: Member.objects.filter(pk__in=ids))
    seats = MemberFactory.create_batch(3)
    for wanted in (seats[:1], seats, seats[1:], seats[2:]):
        assert among(*(seat.pk for seat in wanted)) == wanted


@pytest.mark.parametrize("number", [2**31, 2**63 - 1, 2**63, 10**40])
def test_a_number_too_large_for_the_database_finds_nothing(number):
    MemberFactory()
    assert compiled_once(lambda id: Member.objects.filter(pk=id))(number) == []
