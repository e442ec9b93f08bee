"""The fields of Obsidian's plugin Dataview, which Logseq's blocks have too."""

import re

from campaigns.texts.markdown import read, rewritten
from sheets.core.gm_marks import has_a_mark
from sheets.vault.front_matter import FrontMatter
from sheets.vault.markup import replaced

_FIELD = re.compile(r"(?<=[\w*])::(?=[ \t]|$)", re.MULTILINE)
_OWN_VALUE = re.compile(r"=\s*this\.([\w .-]{1,60})")
_MOST_VALUES = 200


def with_values(text: str, matter: FrontMatter, title: str) -> str:
    """`=this.Trade` reads as the value from the front matter, unless its name marks it for GMs."""
    text = replaced(text, _FIELD, lambda _found: ":")
    if "this." not in text:
        return text
    values = {name.replace(" ", "-"): each for name, each in matter.values.items()}
    values["file.name"] = [title]
    stretches = []
    for code in read(text).find("Code"):
        name = asked[1].strip().lower() if (asked := _OWN_VALUE.fullmatch(code.value)) else ""
        if name in values and not has_a_mark(name):
            stretches.append((code.start, code.end, ", ".join(values[name])))
    return rewritten(text, stretches[:_MOST_VALUES])
