"""Every way of installing keeps to the Pythons that Django supports."""

import re
import shlex
import tomllib
from importlib.metadata import metadata
from pathlib import Path

from tests.zwielicht import manual

CHECKOUT = Path(__file__).parents[2]
RANGE = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["requires-python"]
LOWEST, BEYOND = map(int, re.fullmatch(r">=3\.(\d+),<3\.(\d+)", RANGE).groups())


def test_django_supports_every_python_that_we_allow():
    classifiers = metadata("django").get_all("Classifier")
    for minor in range(LOWEST, BEYOND):
        assert f"Programming Language :: Python :: 3.{minor}" in classifiers


def test_uvx_and_make_ask_for_the_same():
    words = shlex.split(manual.block("sh", "uvx"))
    assert words[words.index("--python") + 1] == RANGE
    assert (
        f"(3, {LOWEST}) <= sys.version_info < (3, {BEYOND})" in (CHECKOUT / "Makefile").read_text()
    )
