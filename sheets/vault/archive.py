"""The files of an upload. A name is only ever a label, and never a path on the disk."""

import io
import re
import shutil
import unicodedata
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid

_UTF_8_NAME, _ENCRYPTED = 0x800, 0x1
# The others can unpack to any size in one step.
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# Room for the names in a skipped folder such as `.git`, which count towards no other limit.
_LARGEST_INDEX = 16 * limits.MEGABYTE
_MOST_INNER_ZIPS, _MOST_INNER_NAMES = 20, 100_000
_PIECE = limits.MEGABYTE
# Hidden ones, and what programs keep for themselves. A note may well be called "...and then".
_CLUTTER = re.compile(
    r"(?:^|/)(?:\.[^./]|(?:__macosx|node_modules|thumbs\.db|desktop\.ini)(?:/|$)"
    r"|logseq/(?:bak/|version-files/|[^/]+\.(?:edn|css|js)$))",
    re.IGNORECASE,
)
# What the names of another script become when they are read as Western European.
_GARBLED = re.compile("[\u2500-\u259f¦¨¬¯±¶·¸¤÷‗]")
_CONTROL = re.compile(r"[\0-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class File:
    """`vault` is the folder that was cut off the path, because it is the vault itself."""

    path: str
    size: int
    read: Callable[[], bytes]
    is_packed: bool = True
    vault: str = ""
    has_unicode_name: bool = True

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def suffix(self) -> str:
        return self.name.rpartition(".")[2].lower() if "." in self.name else ""


def files_in(uploads: Sequence[Any]) -> list[File]:
    if sum(upload.size for upload in uploads) > limits.VAULT_FILE:
        raise _past(_("Notes can be at most %(limit)s MB in all."), limits.VAULT_FILE)
    files: list[File] = []
    for upload in uploads:
        start = upload.read(4)
        upload.seek(0)
        if start in (b"PK\x03\x04", b"PK\x05\x06") or upload.name.lower().endswith(".zip"):
            files += _unpacked(upload)
        else:
            files.append(File(_tidy(upload.name), upload.size, upload.read, is_packed=False))
        if len(files) > limits.VAULT_FILES:
            raise _too_many()
    _ensure_small(files)
    return sorted((file for file in files if not _is_clutter(file.path)), key=lambda f: f.path)


def _ensure_small(files: list[File]) -> None:
    if sum(file.size for file in files) > limits.VAULT_UNPACKED:
        raise _past(_("A ZIP can unpack to at most %(limit)s MB."), limits.VAULT_UNPACKED)


def _past(message: str, limit: int) -> Invalid:
    return Invalid("file", message % {"limit": limit // limits.MEGABYTE})


def _too_many() -> Invalid:
    message = _("A ZIP can hold at most %(limit)s files.")
    return Invalid("file", message % {"limit": limits.VAULT_FILES})


class _SmallReads(io.RawIOBase):
    """zipfile reads its index in one piece, and would make an object of millions of names."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_INDEX:
            raise _too_many()
        return self._file.read(size)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        NotImplementedError,
        OSError,
    ) as error:
        message = _("That ZIP is damaged or incomplete. Pack the folder again.")
        raise Invalid("file", message) from error


def _unpacked(upload: IO[bytes]) -> list[File]:
    """Notion packs its export as a ZIP of nothing but ZIPs. Any other ZIP within is just a file."""
    archive = _opened(upload)
    entries = _entries_of(archive)
    if not all(path.lower().endswith(".zip") for _entry, path in entries):
        return _files_of(archive)
    if len(entries) > _MOST_INNER_ZIPS:
        message = _("A ZIP can hold at most %(limit)s other ZIPs.")
        raise Invalid("file", message % {"limit": _MOST_INNER_ZIPS})
    _ensure_small(_files_of(archive))
    files, names = list[File](), 0
    for entry, _path in entries:
        inner = _opened_within(archive, entry)
        files, names = files + _files_of(inner), names + len(inner.infolist())
        if len(files) > limits.VAULT_FILES or names > _MOST_INNER_NAMES:
            raise _too_many()
    return files


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    with _refusing_damage():
        return zipfile.ZipFile(_SmallReads(file))


def _opened_within(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> zipfile.ZipFile:
    copy = TemporaryFile()  # noqa: SIM115  It lasts as long as the outer ZIP or its own files.
    finalizer = weakref.finalize(archive, copy.close)
    with _refusing_damage(), archive.open(entry) as packed:
        shutil.copyfileobj(packed, copy, _PIECE)
    weakref.finalize(inner := _opened(copy), copy.close)
    finalizer.detach()
    return inner


def _entries_of(archive: zipfile.ZipFile) -> list[tuple[zipfile.ZipInfo, str]]:
    """Its files that are not skipped, with their paths."""
    files = (each for each in archive.infolist() if not each.filename.endswith(("/", "\\")))
    entries = [(each, path) for each in files if not _is_clutter(path := _path_of(each))]
    if len(entries) > limits.VAULT_FILES:
        raise _too_many()
    if any(entry.flag_bits & _ENCRYPTED for entry, _path in entries):
        raise Invalid("file", _("That ZIP has a password. Pack the folder again without one."))
    if any(entry.compress_type not in _COMPRESSIONS for entry, _path in entries):
        message = _("That ZIP uses an unusual compression. Pack the folder again with Deflate.")
        raise Invalid("file", message)
    if any(_unicode_name(entry) is None and _GARBLED.search(path) for entry, path in entries):
        message = _(
            "The names of the files in that ZIP are not Unicode, and cannot be read. "
            "Pack the folder again with UTF-8 names, as 7-Zip does with the parameter “cu”, "
            "or choose the notes themselves."
        )
        raise Invalid("file", message)
    return entries


def _files_of(archive: zipfile.ZipFile) -> list[File]:
    files = [
        File(path, e.file_size, partial(_read, archive, e), has_unicode_name=bool(_unicode_name(e)))
        for e, path in _entries_of(archive)
    ]
    roots = {file.path.partition("/")[0] for file in files}
    root = roots.pop() if len(roots) == 1 else ""
    if root and any(_path_of(e).startswith(f"{root}/.obsidian/") for e in archive.infolist()):
        return [replace(f, path=f.path.removeprefix(f"{root}/"), vault=root) for f in files]
    return files


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """In pieces, so that an entry which lies about its size unpacks no further."""
    with _refusing_damage(), archive.open(entry) as opened:
        return b"".join(iter(partial(opened.read, _PIECE), b""))


def _unicode_name(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _UTF_8_NAME:
        return entry.filename
    # macOS and many Linux tools write UTF-8 without saying so.
    with suppress(UnicodeError):
        return entry.filename.encode("cp437").decode()
    return None


def _path_of(entry: zipfile.ZipInfo) -> str:
    """Windows packs names in its code page for DOS, which is 850 in Western Europe."""
    return _tidy(_unicode_name(entry) or entry.filename.encode("cp437", "replace").decode("cp850"))


def _tidy(name: str) -> str:
    parts = unicodedata.normalize("NFC", _CONTROL.sub("", name)).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _is_clutter(path: str) -> bool:
    return not path or bool(_CLUTTER.search(path))
