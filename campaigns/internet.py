"""Whether the current request has come from this computer, and so may sign up without a link."""

from contextvars import ContextVar

from django.conf import settings

# Outside a request, it is the host at the command line who asks.
from_this_computer = ContextVar("from_this_computer", default=True)


def signup_is_open() -> bool:
    """Only the host's own word opens it to other computers."""
    return settings.SIGNUP_OPEN and (settings.SIGNUP_CHOSEN or from_this_computer.get())
