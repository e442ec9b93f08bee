"""For a document that is read without the server, and so must hold all that it shows."""

import re
from base64 import b64encode
from functools import cache
from mimetypes import guess_type

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

_FILE_IN_STYLES = re.compile(r'url\("\.\./([^"]+)"\)')


def data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


@cache
def styles_in_one(*names: str) -> SafeString:
    """These style sheets, with their fonts and pictures."""
    static = settings.ASSETS / "static"

    def inlined(found: re.Match[str]) -> str:
        media_type = guess_type(found[1])[0] or "font/woff2"
        return f'url("{data_address((static / found[1]).read_bytes(), media_type)}")'

    sheets = ((static / f"css/{name}.css").read_text("utf-8") for name in names)
    return mark_safe(_FILE_IN_STYLES.sub(inlined, "".join(sheets)))
