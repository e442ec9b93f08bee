"""What an import has left out or hidden, file by file."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.texts.markdown import LINK, words_of
from sheets.transfer.character.draft import shortened
from sheets.vault.dividing import EMBEDDED

_MOST, _LONGEST = 300, 200
_LONGEST_LABEL = 40
_SIGNS = re.compile(r"</?\w[^<>]*>|\[!|][+-]|[#>*_`~=|\[\]\\]+|^\s*[-+] ")


def label_of(text: str, longest: int = _LONGEST_LABEL) -> str:
    """The first words of a part, by which its writer knows it."""
    start = LINK.sub(words_of, EMBEDDED.sub(_("Picture"), text[:1_000]))
    lines = (" ".join(_SIGNS.sub(" ", line).split()) for line in start.split("\n"))
    return shortened(next(filter(None, lines), "…"), longest)


class Warnings:
    def __init__(self) -> None:
        self._listed: dict[str, None] = {}
        self._more = 0

    def add(self, path: str, message: str) -> None:
        if len(self._listed) < _MOST:
            self._listed[f"{shortened(path, _LONGEST)}: {shortened(message, 2 * _LONGEST)}"] = None
        else:
            self._more += 1

    def listed(self) -> list[str]:
        message = ngettext(
            "… and %(count)s more warning.", "… and %(count)s more warnings.", self._more
        )
        return [*self._listed, *([message % {"count": self._more}] if self._more else [])]
