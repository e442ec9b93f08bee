"""Links with which a GM signs up where sign-up is not open."""

from django.conf import settings

from campaigns.actions.accounts import SIGNUP_LINK_LIFETIME, make_signup_code
from campaigns.models import User
from zwielicht.hosting import backups


def _link(origin: str) -> str:
    return (
        f"This link lets one GM sign up, within {SIGNUP_LINK_LIFETIME.days} days:\n"
        f"  {origin}/signup/{make_signup_code()}/"
    )


def advice(origin: str) -> str:
    """Once somebody has a password, no secret is printed unasked: the output may be a log."""
    if User.objects.exclude(pk__in=User.objects.guests()).exists():
        return "For a link that lets a GM in, run: zwielicht signup-link"
    return _link(origin)


def print_link() -> None:
    backups.ensure_data("No server has run here yet. Its first start prints a link.")
    print(_link(settings.PUBLIC_URL or settings.LAN_URL or "http://127.0.0.1:8000"))
    if not settings.PUBLIC_URL:
        print("If the server has another address or port, change that part of the link.")
