import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.errors import Invalid
from campaigns.files.textfiles import decode

MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
WESTERN = ["Müller", "Öl", "ÄÖÜäöüß", "„Hallo“ – 5 €…", "½ × ¾", "Größe: 2\r\nTückisch\r\n", "…"]
OTHERS = ["Łódź Żółć", "שלום Anna", "日本語のテキスト", "# ⚔️ Vesna", "╔══╗\n║a ║"]
# The library takes these for Windows-1252 when it judges them by their looks.
OTHERS += ["Ⅳ", "[[Page]] \u200bAnna", "\u200bAnna 🎲🎲🎲 \u200bAnna"]


@pytest.mark.parametrize("text", WESTERN + OTHERS)
def test_short_and_odd_text_is_not_taken_for_another_encoding(text):
    for encoding in MARKED + (["cp1252"] if text in WESTERN else []):
        assert decode(text.encode(encoding), field="file").text == text, encoding


@settings(derandomize=True, database=None, deadline=None)
@given(st.sampled_from(["name", "text", "gm_notes"]), st.text())
def test_a_request_in_utf_8_is_never_read_as_anything_else(key, text):
    body = json.dumps({key: text}, ensure_ascii=False, separators=(",", ":"))
    assert decode(body.encode(), field="body").text == body


@pytest.mark.parametrize("text", ["Ťava má šťastný den", "Ťava má šťastný den."])
def test_a_code_page_that_cannot_be_windows_1252_is_refused(text):
    with pytest.raises(Invalid, match="UTF-8"):
        decode(text.encode("cp1250"), field="file")
