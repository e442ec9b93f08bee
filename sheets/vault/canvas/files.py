"""The canvases of an upload, and the notes and pictures that a download of ours carries in it."""

import base64
import binascii
import io
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from sheets.vault.archive import File
from sheets.vault.canvas.format import LARGEST_CANVAS, SUFFIX, Canvas, Node, canvas_in
from sheets.vault.warnings import Warnings

PICTURE_START, PICTURE_END = "![](data:image/webp;base64,", ")"
# They stay in memory, and their rows are written while the database is locked.
_LARGEST_IN_ALL, MOST_PARTS = 50 * limits.MEGABYTE, 20_000


@dataclass(frozen=True)
class CanvasFile:
    file: File
    canvas: Canvas


def heading_of(title: str) -> str:
    return f"# {title}\n\n"


def read_canvases(files: list[File], warnings: Warnings) -> list[CanvasFile]:
    """One that cannot be read is left out, as a note is."""
    found: dict[str, CanvasFile] = {}
    size = parts = 0
    for file in (file for file in files if file.suffix == SUFFIX):
        if file.path in found:
            warnings.add(file.path, _("Left out: another file has the same name."))
        elif file.size > LARGEST_CANVAS:
            message = _("A canvas can have at most %(limit)s MB.")
            warnings.add(file.path, message % {"limit": LARGEST_CANVAS // limits.MEGABYTE})
        elif canvas := _read(file, warnings):
            found[file.path] = CanvasFile(file, canvas)
            parts += len(canvas.nodes) + len(canvas.edges)
        size += file.size * (file.size <= LARGEST_CANVAS)
        if size > _LARGEST_IN_ALL or parts > MOST_PARTS:
            message = _(
                "The canvases of one import can have at most %(parts)s cards and connections, "
                "and %(size)s MB. Import them in parts."
            )
            most = {"parts": MOST_PARTS, "size": _LARGEST_IN_ALL // limits.MEGABYTE}
            raise Invalid("file", message % most)
    return list(found.values())


def _read(file: File, warnings: Warnings) -> Canvas | None:
    content, said = file.read(), list[str]()
    try:
        return canvas_in(content, said)
    except Invalid as error:
        said.insert(0, error.message.strip())
        return None
    finally:
        for message in said:
            warnings.add(file.path, message)


def carried_by(canvases: list[CanvasFile], others: list[File]) -> list[File]:
    """Their cards then point to these files, as they would in the journal's ZIP."""
    contents: dict[str, bytes] = {}
    present = {file.path for file in others}
    for node in (node for each in canvases for node in each.canvas.nodes):
        path, content = node.zwielicht.file, _content_of(node)
        # A card that was copied and then changed is a card like any other.
        if content and path not in present and contents.setdefault(path, content) == content:
            if node.zwielicht.role == "frame":
                node.type, node.background = "group", path
            else:
                node.type, node.file = "file", path
    return [File(path, len(each), io.BytesIO(each).getvalue) for path, each in contents.items()]


def _content_of(node: Node) -> bytes:
    ours, text = node.zwielicht, node.text or ""
    if ours.role == "frame" and ours.file.endswith(".webp") and text.startswith(PICTURE_START):
        with suppress(binascii.Error):
            data = text.removeprefix(PICTURE_START).removesuffix(PICTURE_END)
            return base64.b64decode(data.encode(), validate=True)
    if node.type == "text" and ours.role != "frame" and ours.file.endswith(".md"):
        return (ours.head + text.removeprefix(heading_of(ours.title))).encode()
    return b""
