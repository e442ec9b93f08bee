import pytest

from campaigns.models import Member
from tests.factories import PASSWORD, MemberFactory
from tests.party import Person


def invite(party):
    return f"invites/{party.gm.get(party.campaign)['invite_code']}/"


def seat(person):
    return f"members/{person.member.pk}/"


def claim(party, name):
    answer = Person().post(invite(party), name=name, claim=True)
    assert answer["waits_for_gm"]
    claim_id = party.gm.list(party.campaign + "claims/")[-1]["id"]
    return Person(token=answer["token"]), f"claims/{claim_id}/"


def test_a_name_is_enough_to_join(party):
    answer = Person().post(invite(party), name="Cleo")
    assert answer["campaign"] == party.row.pk
    assert Person(token=answer["token"]).get(party.campaign)["role"] == "player"
    assert party.log(party.anna)[-1]["data"]["member"]["name"] == "Cleo"


def test_a_member_who_joins_again_keeps_their_seat(party):
    party.anna.post(invite(party), name="Somebody else")
    assert party.row.members.count() == 3


def test_a_renewed_invite_ends_the_old_one(party):
    old = invite(party)
    party.gm.post(party.campaign + "invite/")
    Person().refused(404, old, name="Cleo")
    Person().post(invite(party), name="Cleo")


def test_who_is_shut_out_cannot_come_back_through_their_invite(party):
    old = invite(party)
    party.gm.post(seat(party.ben) + "shut-out/")
    party.ben.refused(404, old, name="Ben")
    party.ben.refused(404, party.campaign, "GET")
    assert Person().post(invite(party), name="Cleo")["campaign"] == party.row.pk


def test_the_invite_outlasts_a_player_who_leaves_and_a_refused_shutting_out(party):
    old = invite(party)
    party.ben.delete(seat(party.ben))
    party.gm.refused(409, seat(party.gm) + "shut-out/")
    assert invite(party) == old


def test_a_taken_name_needs_a_claim_and_a_seat_with_a_password_cannot_be_claimed(party):
    assert list(Person().refused(400, invite(party), name="BEN")) == ["name"]
    assert list(Person().refused(400, invite(party), name="Anna", claim=True)) == ["name"]


def test_a_granted_claim_moves_the_seat_but_not_the_account(party):
    elsewhere = MemberFactory(user=party.ben.user)
    phone, request = claim(party, "ben")
    phone.refused(404, party.friend, "GET")
    party.gm.post(request, grant=True)
    assert phone.get(party.friend)["may_edit"]
    party.ben.refused(404, party.friend, "GET")
    assert [campaign["id"] for campaign in phone.list("campaigns/")] == [party.row.pk]
    assert [campaign["id"] for campaign in party.ben.list("campaigns/")] == [elsewhere.campaign_id]


def test_a_refused_claim_moves_nothing(party):
    phone, request = claim(party, "Ben")
    party.gm.post(request, grant=False)
    phone.refused(404, party.campaign, "GET")
    assert party.ben.get(party.friend)["may_edit"]
    assert party.gm.list(party.campaign + "claims/") == []


def test_a_claim_cannot_be_granted_once_the_seat_has_a_password(party):
    _phone, request = claim(party, "Ben")
    party.ben.post("account/password/", username="ben", password=PASSWORD)
    party.gm.refused(409, request, grant=True)


def test_the_last_gm_can_neither_leave_nor_step_down(party):
    party.gm.refused(409, seat(party.gm), "DELETE")
    party.gm.refused(409, seat(party.gm) + "role/", role="player")
    party.gm.post(seat(party.anna) + "role/", role="gm")
    party.gm.post(seat(party.gm) + "role/", role="player")
    party.gm.refused(403, party.campaign + "new-scene/")
    party.anna.post(party.campaign + "new-scene/")


def test_a_player_can_leave_a_campaign_whose_gm_is_gone(party):
    party.gm.user.delete()  # As an earlier version allowed.
    party.anna.delete(seat(party.anna))
    assert Member.objects.get(pk=party.anna.member.pk).removed


def test_two_seats_never_share_a_name(party):
    assert list(party.anna.refused(400, seat(party.anna), "PATCH", name="ben")) == ["name"]
    party.anna.patch(seat(party.anna), name="ANNA")
    assert party.sheet("owner")["name"] == "ANNA"


@pytest.mark.parametrize("typed", ["T’Vel", "t`vel", "T'Vel\u200b", "\u3164T'Vel"])
def test_a_name_that_looks_like_a_seats_name_means_that_seat(party, typed):
    party.ben.patch(seat(party.ben), name="T'Vel")
    assert list(Person().refused(400, invite(party), name=typed)) == ["name"]
    assert list(party.anna.refused(400, seat(party.anna), "PATCH", name=typed)) == ["name"]
    phone, request = claim(party, typed)
    party.gm.post(request, grant=True)
    assert phone.get(party.friend)["may_edit"]


def test_older_seats_whose_names_look_alike_can_each_be_claimed(party):
    for name in ("T'Vel", "T’Vel"):
        MemberFactory(campaign=party.row, name=name, user=None)
        claim(party, name)
        assert party.gm.list(party.campaign + "claims/")[-1]["member"]["name"] == name


def test_a_phones_apostrophe_confirms_the_name_of_a_campaign_to_delete(party):
    party.gm.patch(party.campaign, name="Night's End")
    party.gm.post(party.campaign + "delete/", name="Night’s End")
    assert party.gm.list("campaigns/") == []
