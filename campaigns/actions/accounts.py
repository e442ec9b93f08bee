"""Accounts, passwords and API tokens."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import limits
from campaigns.actions.editing import ensure_room
from campaigns.actions.play import playing
from campaigns.actions.repeats import make_once, signature
from campaigns.actions.transactions import writing
from campaigns.actions.visitors import note_visitor, use_up_link_of
from campaigns.errors import Conflict, Forbidden, Invalid, NotFound, TooFast
from campaigns.inputs import Flag, Input, Name, Text, validated
from campaigns.internet import signup_is_open
from campaigns.log.events import Left, ref
from campaigns.models import ApiToken, Campaign, Member, Role, SignupLink, User, secret_code
from campaigns.names import name_key

SIGNUP_LINK_LIFETIME = timedelta(days=7)
LOGIN_TOKEN_NAME = "API login"


class Username(Name):
    def to_internal_value(self, data: Any) -> str:
        return User.normalize_username(super().to_internal_value(data)).lower()


class LoginInput(Input):
    username = Username()
    password = Text(max_length=200, trim_whitespace=False)


class CredentialsInput(Input):
    username = Username()
    password = Text(
        min_length=8,
        max_length=200,
        trim_whitespace=False,
        error_messages={"min_length": gettext_lazy("A password needs {min_length} characters.")},
    )


class SignUpInput(CredentialsInput):
    signup_code = Text(
        max_length=100,
        required=False,
        allow_blank=True,
        help_text="From the link that the command line prints, where sign-up is closed.",
    )


class PasswordInput(CredentialsInput):
    current_password = Text(max_length=200, required=False, allow_blank=True, trim_whitespace=False)
    revoke_tokens = Flag(
        required=False,
        help_text="Left out, all tokens but the one in use are revoked. "
        "True revokes that one too, and false keeps them all.",
    )


class TokenInput(Input):
    name = Name()


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def make_signup_code() -> str:
    code = secret_code()
    SignupLink.objects.create(digest=digest(code), expires_at=timezone.now() + SIGNUP_LINK_LIFETIME)
    return code


def may_sign_up(code: str) -> bool:
    links = SignupLink.objects.filter(digest=digest(code), expires_at__gt=timezone.now())
    return signup_is_open() or links.exists()


def _ensure_may_sign_up(code: str) -> None:
    if not may_sign_up(code):
        raise Forbidden(_("Sign-up is closed here. Ask the host for a sign-up link."))


def may_host(user: User) -> bool:
    return signup_is_open() or user.may_host


def sign_up(data: object, *, key: str | None = None) -> User:
    """A repeat with the same `key`, name and password gets the same account."""
    values = validated(SignUpInput, data)
    code = values.get("signup_code", "")
    new = User(username=values["username"], may_host=True)
    new.set_password(values["password"])

    def register() -> User:
        _ensure_may_sign_up(code)
        SignupLink.objects.filter(digest=digest(code)).delete()
        _save_with_free_name(new)
        return new

    user = make_once(register, among=User.objects.all(), key=key, scope=new.username)
    if user is not new and not user.check_password(values["password"]):
        raise _name_is_taken()
    return user


def create_guest() -> User:
    return User.objects.create(
        username=f"guest-{secrets.token_hex(8)}", password=make_password(None)
    )


def admit_visitor(code: str, *, key: str | None) -> User:
    """A guest for somebody who could sign up, and looks around first."""

    def admit() -> User:
        link = SignupLink.objects.select_for_update().filter(digest=digest(code)).first()
        _ensure_may_sign_up(code)
        guest = create_guest()
        if link and not signup_is_open():
            note_visitor(link, guest)
        return guest

    return make_once(admit, among=User.objects.guests(), key=key, scope="visitor")


def check_login(request: HttpRequest, data: object) -> User:
    values = validated(LoginInput, data)
    # One spelling for each name, because failed attempts are counted by it.
    name = User.objects.stored_name(values["username"]) or name_key(values["username"])
    user = authenticate(request, username=name, password=values["password"])
    if getattr(request, "axes_locked_out", False):
        # Answered here in the user's language, instead of by axes' own middleware.
        request.axes_locked_out = False  # type: ignore[attr-defined]
        minutes = limits.LOGIN_COOL_OFF_MINUTES
        message = _("Too many failed attempts. Try again in %(minutes)s minutes.")
        raise TooFast(message % {"minutes": minutes}, minutes * 60)
    if not isinstance(user, User):
        raise Invalid("password", _("That user name and password do not match."))
    return user


def confirm_password(user: User, password: str) -> None:
    if not user.is_guest and not user.check_password(password):
        raise Invalid("current_password", _("That is not your current password."))


def set_password(user: User, data: object, *, token_in_use: ApiToken | None = None) -> None:
    """Give a guest a user name and password, or change them. Other log-ins end with that."""
    values = validated(PasswordInput, data)
    confirm_password(user, values.get("current_password", ""))
    changed = User.objects.get(pk=user.pk)
    changed.username = values["username"]
    changed.set_password(values["password"])
    with writing():
        if user.is_guest:
            changed.may_host |= _completes_sign_up(user)
        _save_with_free_name(changed)
        if "revoke_tokens" not in values:
            revoke_all_tokens(user, but=token_in_use)
        elif values["revoke_tokens"]:
            revoke_all_tokens(user)
    user.refresh_from_db()


def _completes_sign_up(guest: User) -> bool:
    """A guest GM's first password does, if they could sign up now."""
    is_gm = guest.seats.filter(role=Role.GM).exists()
    return use_up_link_of(guest) or (is_gm and signup_is_open())


def _name_is_taken() -> Invalid:
    return Invalid("username", _("That user name is taken."))


def _save_with_free_name(user: User) -> None:
    alike = User.objects.filter(username=User.objects.stored_name(user.username) or "")
    if alike.exclude(pk=user.pk).exists():
        raise _name_is_taken()
    try:
        with writing():
            user.save()
    except IntegrityError as error:
        raise _name_is_taken() from error


def seats_as_only_gm(user: User) -> QuerySet[Member]:
    other_gms = Member.objects.filter(role=Role.GM, user__isnull=False).exclude(user=user)
    alone = user.seats.filter(role=Role.GM).exclude(campaign__in=other_gms.values("campaign"))
    return alone.select_related("campaign")


def delete_account(user: User, password: str) -> None:
    """The user's seats stay, with their characters, and are free to claim."""
    confirm_password(user, password)
    with writing():
        for seat in user.seats.order_by("campaign"):
            with playing(Campaign.objects.filter(pk=seat.campaign_id)) as play:
                if seats_as_only_gm(user).filter(pk=seat.pk).exists():
                    message = _(
                        "You are the only GM of %(name)s. "
                        "Make somebody else a GM first, or delete that campaign."
                    )
                    raise Conflict(message % {"name": play.campaign.name})
                play.member = seat
                play.save_final(seat, user=None)
                play.record(Left(ref(seat)))
        user.delete()


def issue_token(user: User, data: object, *, key: str | None = None) -> tuple[ApiToken, str]:
    """The token's row, and its secret, which is not stored."""
    return _issue_once(user, validated(TokenInput, data)["name"], key, make_room=lambda: None)


def issue_login_token(user: User, *, key: str | None = None) -> tuple[ApiToken, str]:
    """At the limit it replaces the oldest of its kind, or a script could lock itself out."""

    def make_room() -> None:
        if user.tokens.count() >= limits.TOKENS:
            for oldest in user.tokens.filter(name=LOGIN_TOKEN_NAME).order_by("id")[:1]:
                oldest.delete()

    return _issue_once(user, LOGIN_TOKEN_NAME, key, make_room)


def _issue_once(
    user: User, name: str, key: str | None, make_room: Callable[[], None]
) -> tuple[ApiToken, str]:
    seed = key or secrets.token_urlsafe(32)

    def secret_at(created_at: datetime) -> str:
        # A repeat can work it out again. The time keeps a revoked one from ever coming back.
        return signature("token", user.pk, seed, created_at.timestamp())

    def issue() -> ApiToken:
        make_room()
        ensure_room(user.tokens.all(), limits.TOKENS, _("The limit is %(limit)s tokens."))
        now = timezone.now()
        return user.tokens.create(name=name, digest=digest(secret_at(now)), created_at=now)

    token = make_once(issue, among=user.tokens.all(), key=key, scope=user.pk)
    return token, secret_at(token.created_at)


def revoke_all_tokens(user: User, *, but: ApiToken | None = None) -> None:
    with writing():
        user.tokens.exclude(pk__in=[but.pk] if but else []).delete()


def revoke_token(user: User, token_id: int) -> None:
    with writing():
        deleted, _by_model = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise NotFound
