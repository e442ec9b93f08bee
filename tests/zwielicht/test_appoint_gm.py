from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.factories import MemberFactory, UserFactory

pytestmark = pytest.mark.django_db


def appoint_gm(*arguments):
    return call_command("appoint_gm", *arguments, stdout=StringIO())


@pytest.fixture
def empty_seat():
    seat = MemberFactory(gm=True)
    seat.user.delete()  # As an earlier version allowed.
    seat.refresh_from_db()
    return seat


def test_only_campaigns_without_a_gm_are_listed(empty_seat):
    MemberFactory(gm=True)
    assert appoint_gm() == f"{empty_seat.campaign_id}  {empty_seat.campaign.name}"


def test_a_newcomer_takes_the_empty_seat_and_the_log_shows_it(empty_seat):
    user = UserFactory(username="heir")
    empty_seat.claims.create(user=user)
    appoint_gm(empty_seat.campaign_id, "Heir")
    assert user.seats.get() == empty_seat
    assert not empty_seat.claims.exists()
    assert empty_seat.campaign.events.latest("seq").kind == "role_changed"
    assert appoint_gm() == "Every campaign has a GM."


def test_a_player_is_promoted_in_their_own_seat(empty_seat):
    player = MemberFactory(campaign=empty_seat.campaign)
    appoint_gm(empty_seat.campaign_id, player.user.username)
    seat = player.user.seats.get()
    assert (seat, seat.is_gm) == (player, True)


def test_a_campaign_that_has_a_gm_is_left_alone():
    gm, user = MemberFactory(gm=True), UserFactory()
    with pytest.raises(CommandError, match="has a GM"):
        appoint_gm(gm.campaign_id, user.username)
    assert not user.seats.exists()


def test_an_unknown_campaign_or_account_is_named(empty_seat):
    with pytest.raises(CommandError, match="no account named nobody"):
        appoint_gm(empty_seat.campaign_id, "nobody")
    with pytest.raises(CommandError, match="no campaign 0"):
        appoint_gm(0, UserFactory().username)
