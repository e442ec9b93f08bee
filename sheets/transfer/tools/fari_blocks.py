"""A Fari sheet as a flat list of labelled blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from sheets.transfer.text.words import key_of
from sheets.transfer.tools.loose import mapping, mappings, plain, rich, ticked

_NESTING = ("pages", "rows", "columns", "sections", "left", "right")


@dataclass
class Block:
    section: str
    type: str
    label: str
    text: str
    has_value: bool
    # None where the block has no box to tick.
    checked: bool | None
    boxes: list[bool]
    is_in_first_page: bool

    @property
    def key(self) -> str:
        return key_of(self.label)

    @property
    def is_caption(self) -> bool:
        return (
            self.type == "text" and bool(self.label) and not self.has_value and self.checked is None
        )

    @property
    def is_counter(self) -> bool:
        return self.type in ("pointcounter", "numeric")

    @property
    def is_tracker(self) -> bool:
        return self.type == "slottracker"


def blocks_of(character: dict[str, Any]) -> list[Block]:
    blocks = [
        _block(block, rich(section.get("label")), is_in_first_page=number == 0)
        for number, page in enumerate(mappings(character.get("pages")))
        for section in _sections(page)
        for block in mappings(section.get("blocks"))
    ]
    return _with_captions_joined([block for block in blocks if block.type != "separator"])


def _sections(part: object) -> Iterator[dict[str, Any]]:
    """Older versions of Fari nest their sections differently."""
    for each in mappings(part) or [mapping(part)]:
        if "blocks" in each:
            yield each
        for key in _NESTING:
            if each.get(key):
                yield from _sections(each[key])


def _block(block: dict[str, Any], section: str, *, is_in_first_page: bool) -> Block:
    kind, value, meta = (
        key_of(plain(block.get("type"))),
        block.get("value"),
        mapping(block.get("meta")),
    )
    label, text, boxes = rich(block.get("label")), rich(value), []
    if kind == "slottracker":
        boxes = [ticked(box.get("checked")) for box in mappings(value)]
        text = f"{sum(boxes)}/{len(boxes)}" if any(boxes) else ""
    if kind == key_of(label) == "infotext":
        label = ""
    checked = None if meta.get("checked") is None else ticked(meta["checked"])
    return Block(section, kind, label, text, value is not None, checked, boxes, is_in_first_page)


def _with_captions_joined(blocks: list[Block]) -> list[Block]:
    """Some sheets put a run of captions before an equally long run of unlabelled values."""
    joined: list[Block] = []
    runs = groupby(blocks, lambda block: (block.section, block.type == "text" and not block.label))
    for (_section, is_value), grouped in runs:
        run = list(grouped)
        captions = _closing_captions(joined) if is_value else []
        if len(captions) != len(run):
            joined += run
            continue
        for caption, value in zip(captions, run, strict=True):
            caption.text, caption.checked, caption.has_value = value.text, value.checked, True
    return joined


def _closing_captions(blocks: list[Block]) -> list[Block]:
    run = takewhile(lambda b: b.is_caption and b.section == blocks[-1].section, reversed(blocks))
    return list(run)[::-1]
