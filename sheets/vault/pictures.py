"""The pictures of a vault. Only one that becomes a page's is ever unpacked."""

from collections.abc import Callable
from contextlib import suppress

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.editing import version_of
from campaigns.errors import Invalid
from campaigns.files.images import rechecked_picture, to_picture
from campaigns.files.spooled import SpooledList
from sheets.vault.archive import File
from sheets.vault.finding import Finder


class Pictures:
    """`named` has the paths of those that a note embeds."""

    def __init__(self, files: list[File]) -> None:
        self.images = SpooledList.of(bytes)
        self.named: set[str] = set()
        self._files, self._finder = files, Finder(file.path for file in files)
        self._made: dict[int, tuple[int, str, int] | None] = {}
        # Each page stores its own copy, however many embed the same file.
        self._room = limits.VAULT_UNPACKED

    def first_of(
        self, targets: list[str], folder: str, warn: Callable[[str], None]
    ) -> tuple[int | None, str]:
        """The place in `images` and the version of the first that can be used."""
        chosen: tuple[int | None, str] = None, ""
        for target in dict.fromkeys(targets):
            number = self._finder.find(target, folder)
            if number is None:
                warn(_("The picture “%(name)s” is not among the files.") % {"name": target})
                continue
            self.named.add(self._files[number].path)
            if chosen[1]:
                warn(_("“%(name)s” was left out: a page has one picture.") % {"name": target})
            elif (made := self._make(number)) and made[2] <= self._room:
                chosen, self._room = made[:2], self._room - made[2]
            else:
                message = _("The picture “%(name)s” cannot be read, or is too large.")
                warn(message % {"name": target})
        return chosen

    def _make(self, number: int) -> tuple[int, str, int] | None:
        if number not in self._made:
            file = self._files[number]
            image = _encoded(file.read()) if file.size <= limits.PORTRAIT_FILE else None
            self._made[number] = None
            if image:
                self._made[number] = len(self.images), version_of(image), len(image)
                self.images.append(image)
        return self._made[number]


def _encoded(content: bytes) -> bytes | None:
    """One of our own export is kept as it is."""
    with suppress(Invalid):
        return rechecked_picture(content, "")
    with suppress(Invalid):
        return to_picture(content, field="file")
    return None
