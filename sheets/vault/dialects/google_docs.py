"""What Google Docs adds to its Markdown. Its pictures are in `inline_pictures`."""

import re

from sheets.vault.markup import replaced

# After a heading to which the table of contents links.
_ANCHOR = re.compile(r" \{#[^{}\s]{1,200}}[ \t]*$", re.MULTILINE)


def without_anchors(text: str) -> str:
    return replaced(text, _ANCHOR, lambda _found: "")
