"""A Fari sheet as a flat list of labelled blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sheets.transfer.terms import key_of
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
    ticked_boxes: int
    is_in_first_page: bool

    @property
    def key(self) -> str:
        return key_of(self.label)

    @property
    def is_caption(self) -> bool:
        return self.type == "Text" and bool(self.label) and not self.has_value

    @property
    def is_counter(self) -> bool:
        return self.type in ("PointCounter", "Numeric")

    @property
    def is_tracker(self) -> bool:
        return self.type == "SlotTracker"


def blocks_of(character: dict[str, Any]) -> list[Block]:
    blocks = [
        _block(block, rich(section.get("label")), is_in_first_page=number == 0)
        for number, page in enumerate(mappings(character.get("pages")))
        for section in _sections(page)
        for block in mappings(section.get("blocks"))
    ]
    return _with_captions_joined([block for block in blocks if block.type != "Separator"])


def _sections(part: object) -> Iterator[dict[str, Any]]:
    """Older versions of Fari nest their sections differently."""
    for each in mappings(part) or [mapping(part)]:
        if "blocks" in each:
            yield each
        for key in _NESTING:
            if each.get(key):
                yield from _sections(each[key])


def _block(block: dict[str, Any], section: str, *, is_in_first_page: bool) -> Block:
    kind, value, meta = plain(block.get("type")), block.get("value"), mapping(block.get("meta"))
    label, text, ticks = rich(block.get("label")), rich(value), 0
    if kind == "SlotTracker":
        boxes = mappings(value)
        ticks = sum(ticked(box.get("checked")) for box in boxes)
        text = f"{ticks}/{len(boxes)}" if ticks else ""
    if kind == "InfoText" and label == "Info Text":
        label = ""
    checked = None if meta.get("checked") is None else ticked(meta["checked"])
    return Block(section, kind, label, text, value is not None, checked, ticks, is_in_first_page)


def _with_captions_joined(blocks: list[Block]) -> list[Block]:
    """Some sheets put a run of captions before an equally long run of unlabelled values."""
    joined: list[Block] = []
    captions: list[Block] = []
    answered = 0
    for block in blocks:
        if answered < len(captions) and block.type == "Text" and not block.label:
            caption = captions[answered]
            caption.text, caption.checked, caption.has_value = block.text, block.checked, True
            answered += 1
            continue
        is_caption = block.is_caption and block.checked is None
        if answered or not is_caption or (captions and captions[-1].section != block.section):
            captions, answered = [], 0
        if is_caption:
            captions.append(block)
        joined.append(block)
    return joined
