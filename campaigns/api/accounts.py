"""Accounts, tokens and invites."""

from datetime import datetime
from typing import cast

import msgspec
from django.contrib.auth import update_session_auth_hash
from rest_framework.request import Request

from campaigns import throttle
from campaigns.actions import accounts, devices, seats
from campaigns.actions.transactions import writing
from campaigns.api.endpoints import IDEMPOTENCY_KEY, Page, handler, repeat_key, user_of
from campaigns.inputs import Input, Text, validated
from campaigns.models import ApiToken, User
from campaigns.web.devices import address_of

# A guest's key is all that tells their repeat from a stranger's request.
SHORTEST_GUEST_KEY = 20


class Token(msgspec.Struct):
    id: int
    name: str
    created_at: datetime


class NewToken(msgspec.Struct):
    """`token` is shown this once."""

    id: int
    token: str


class Seated(msgspec.Struct):
    token: str
    campaign: int
    waits_for_gm: bool


class Account(msgspec.Struct):
    id: int
    username: str
    is_guest: bool


class DeviceLink(msgspec.Struct):
    code: str
    url: str
    expires_at: datetime


class DeleteAccountInput(Input):
    current_password = Text(max_length=200, default="", allow_blank=True, trim_whitespace=False)


def _new_token(user: User, key: str | None, data: object = None) -> NewToken:
    token, secret = accounts.issue_token(user, {"name": "API"} if data is None else data, key=key)
    return NewToken(token.pk, secret)


@handler(takes=accounts.SignUpInput, status=201, public=True, parameters=[IDEMPOTENCY_KEY])
def create_account(request: Request) -> NewToken:
    """Make a GM's account."""
    throttle.count_entrance(request.META.get("REMOTE_ADDR", ""))
    key = repeat_key(request)
    return _new_token(accounts.sign_up(request.data, key=key), key)


@handler(takes=accounts.LoginInput, status=201, public=True, parameters=[IDEMPOTENCY_KEY])
def log_in(request: Request) -> NewToken:
    """Get a token for a user name and password."""
    user = accounts.check_login(request._request, request.data)
    token, secret = accounts.issue_login_token(user, key=repeat_key(request))
    return NewToken(token.pk, secret)


@handler(takes=seats.JoinInput, status=201, public=True, parameters=[IDEMPOTENCY_KEY])
def join(request: Request, code: str) -> Seated:
    """Take a seat, as a new guest or as the user whose token is sent."""
    throttle.count_entrance(request.META.get("REMOTE_ADDR", ""))
    user = user_of(request) if request.user.is_authenticated else None
    data, key = request.data, repeat_key(request, shortest=1 if user else SHORTEST_GUEST_KEY)
    with writing():
        arrival = seats.join(user, code, data, key=key)
        token = _new_token(arrival.user, key).token
        return Seated(token, arrival.campaign.pk, arrival.waits_for_gm)


@handler(status=201)
def make_device_link(request: Request) -> DeviceLink:
    """Make a link that logs one other device in, within minutes. An earlier one stops working."""
    code, expires_at = devices.make_device_link(user_of(request))
    return DeviceLink(code, address_of(request._request, code), expires_at)


@handler(status=204)
def void_device_link(request: Request) -> None:
    """Revoke this user's device link."""
    devices.void_device_link(user_of(request))


@handler(status=201, public=True, parameters=[IDEMPOTENCY_KEY])
def use_device_link(request: Request, code: str) -> NewToken:
    """Get a token for a device link's code, which that uses up."""
    key = repeat_key(request, shortest=SHORTEST_GUEST_KEY)
    with writing():
        user = devices.use_device_link(code, device=key)
        token, secret = accounts.issue_login_token(user, key=key)
    return NewToken(token.pk, secret)


def _account(user: User) -> Account:
    return Account(user.pk, user.username, user.is_guest)


@handler()
def get_account(request: Request) -> Account:
    """Who this token belongs to."""
    return _account(user_of(request))


@handler(takes=accounts.PasswordInput)
def set_password(request: Request) -> Account:
    """Give a guest a user name and password, or change them. Other log-ins and tokens end."""
    user, token = user_of(request), cast(ApiToken | None, request.auth)
    accounts.set_password(user, request.data, token_in_use=token)
    if token is None:
        update_session_auth_hash(request._request, user)
    return _account(user)


@handler(takes=DeleteAccountInput, status=204)
def delete_account(request: Request) -> None:
    """Delete this account. Its seats stay, without an owner. A campaign's only GM gets 409."""
    password = validated(DeleteAccountInput, request.data)["current_password"]
    accounts.delete_account(user_of(request), password)


@handler()
def list_tokens(request: Request) -> Page[Token]:
    """This user's tokens."""
    tokens = user_of(request).tokens.order_by("id")
    return Page([Token(token.pk, token.name, token.created_at) for token in tokens], None)


@handler(takes=accounts.TokenInput, status=201, parameters=[IDEMPOTENCY_KEY])
def create_token(request: Request) -> NewToken:
    """Make a further token."""
    return _new_token(user_of(request), repeat_key(request), request.data or {})


@handler(status=204)
def revoke_all_tokens(request: Request) -> None:
    """Revoke all of this user's tokens, the one in use included."""
    accounts.revoke_all_tokens(user_of(request))


@handler(status=204)
def revoke_token(request: Request, id: int) -> None:
    """Revoke a token."""
    accounts.revoke_token(user_of(request), id)
