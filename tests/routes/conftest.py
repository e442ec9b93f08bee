"""Tests that walk every route, so that a new one cannot be forgotten."""

from tests.scene import scene  # noqa: F401
from tests.sockets import sockets  # noqa: F401
