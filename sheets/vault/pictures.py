"""The pictures of a vault. Only one that a note embeds is ever unpacked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.editing import version_of
from campaigns.errors import Invalid
from campaigns.files.images import rechecked_picture, to_picture
from campaigns.files.spooled import SpooledList
from campaigns.names import name_key
from campaigns.texts.markdown import PICTURE
from sheets.vault.archive import File
from sheets.vault.dialects.inline_pictures import file_named
from sheets.vault.finding import Finder

# A key's first half stands for a file's name, and the second for its content. So a note that
# comes again without its picture finds the one that its page has.
NAME_IN_A_KEY = 6
_MISSING = "0" * NAME_IN_A_KEY


@dataclass(frozen=True)
class Made:
    """`place` is in `Pictures.images`."""

    place: int
    version: str
    size: int


class Pictures:
    """`named` has the paths of those that a note embeds."""

    def __init__(self, files: list[File]) -> None:
        self.images = SpooledList.of(bytes)
        self.named: set[str] = set()
        self._files, self._inline = files, SpooledList.of(bytes)
        self._made: dict[int, Made | None] = {}
        # Each page stores its own copy, however many embed the same file.
        self._room = limits.VAULT_UNPACKED

    @cached_property
    def _finder(self) -> Finder:
        return Finder(file.path for file in self._files)

    def keep(self, content: bytes) -> str:
        """One that stood within a note. All are kept before the first is taken."""
        if len(self._inline) >= limits.VAULT_FILES:
            message = _("The notes can hold at most %(limit)s pictures.")
            raise Invalid("file", message % {"limit": limits.VAULT_FILES})
        digest, read = version_of(content), partial(self._inline.__getitem__, len(self._inline))
        self._inline.append(content)
        self._files.append(File(file_named(digest), len(content), read))
        return digest

    def take(self, target: str, folder: str, warn: Callable[[str], None]) -> Made | None:
        number = self._finder.find(target, folder)
        if number is None:
            warn(_("The picture “%(name)s” is not among the files.") % {"name": target})
            return None
        self.named.add(self._files[number].path)
        if (made := self._make(number)) and made.size <= self._room:
            self._room -= made.size
            return made
        warn(_("The picture “%(name)s” cannot be read, or is too large.") % {"name": target})
        return None

    def _make(self, number: int) -> Made | None:
        if number not in self._made:
            file = self._files[number]
            image = _encoded(file.read()) if file.size <= limits.PORTRAIT_FILE else None
            self._made[number] = None
            if image:
                self._made[number] = Made(len(self.images), version_of(image), len(image))
                self.images.append(image)
        return self._made[number]


@dataclass
class Embedded:
    """The pictures of one note, by their keys. One that did not come with it is None."""

    pictures: Pictures
    folder: str
    warn: Callable[[str], None]
    by_key: dict[str, Made | None] = field(default_factory=dict)
    # Keys that our own export gave, which stay as they are.
    own: set[str] = field(default_factory=set)
    _keys: dict[str, str] = field(default_factory=dict)

    def key_of(self, target: str) -> str:
        if target not in self._keys:
            made, name = self.pictures.take(target, self.folder, self.warn), target.split("/")[-1]
            key = version_of(name_key(name))[:NAME_IN_A_KEY]
            key += made.version[:NAME_IN_A_KEY] if made else _MISSING
            if exported := PICTURE.fullmatch(name):
                self.own.add(key := exported["key"])
            self._keys[target], self.by_key[key] = key, made
        return self._keys[target]


def _encoded(content: bytes) -> bytes | None:
    """One of our own export is kept as it is."""
    with suppress(Invalid):
        return rechecked_picture(content, "")
    with suppress(Invalid):
        return to_picture(content, field="file")
    return None
