"""The properties at the head of a note."""

import re
from dataclasses import dataclass, field

import yaml

_FRONT_MATTER = re.compile(r"\s{0,20}---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY = re.compile(r"^([^\s:#-][^:\n]{0,60}):(?=\s)", re.MULTILINE)
# Most are, and YAML is slow.
_PLAIN_VALUE = re.compile(r"[^:]+: +(\w(?:[\w ,./-]*\w)?)\s*")
_MOST_KEYS_READ = 100
_LONGEST_VALUE = 1_000
_MOST_PATHS = 1_000


@dataclass
class FrontMatter:
    """`blocks` has each key's lines as they were written, and `values` those that can be read."""

    blocks: dict[str, str] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)

    def first(self, key: str) -> str:
        return next(iter(self.values.get(key, ())), "")

    def without(self, *keys: str) -> str:
        return "".join(block for key, block in self.blocks.items() if key not in keys).strip()


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Key by key, so that a template's placeholder in one of them spoils no other."""
    found, matter = _FRONT_MATTER.match(text), FrontMatter()
    if found is None:
        return matter, text
    keys = list(_KEY.finditer(found[1]))
    before = found[1][: keys[0].start()] if keys else found[1]
    # A note may also begin with a rule, and have another further down.
    if any(line.strip() and not (keys and line.lstrip()[0] == "#") for line in before.split("\n")):
        return matter, text
    starts = [0, *(key.start() for key in keys[1:]), len(found[1])]
    for key, start, end in zip(keys, starts, starts[1:], strict=False):
        name, block = key[1].strip().lower(), found[1][start:end]
        if name in matter.blocks:
            name = f"{name} {start}"
        matter.blocks[name] = block
        if name == "zwielicht-paths":
            matter.values[name] = _paths_in(block)
        elif len(block) <= _LONGEST_VALUE and len(matter.values) < _MOST_KEYS_READ:
            matter.values[name] = _texts_in(block)
    return matter, text[found.end() :]


def _paths_in(block: str) -> list[str]:
    """Line by line, as the list may be long and YAML is slow on a long value that nests."""
    lines = [line for line in block.split("\n")[1 : _MOST_PATHS + 1] if len(line) <= _LONGEST_VALUE]
    return [path for line in lines for path in _texts_in(f"paths:\n{line}")]


def _texts_in(block: str) -> list[str]:
    if plain := _PLAIN_VALUE.fullmatch(block):
        return [plain[1]]
    try:
        (value,) = yaml.load(block, yaml.BaseLoader).values()  # It makes nothing but text.
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError, AttributeError):
        return []
    texts = (each for each in (value if isinstance(value, list) else [value]))
    return [re.sub(r"[\0\ud800-\udfff]", "", t) for t in texts if isinstance(t, str) and t]
