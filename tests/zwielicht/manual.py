"""Reads docs/hosting.md, so that tests run what it tells hosts to run."""

import re
from pathlib import Path

TEXT = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")


def block(language, containing):
    (found,) = (b for b in re.findall(rf"```{language}\n(.*?)```", TEXT, re.S) if containing in b)
    return found
