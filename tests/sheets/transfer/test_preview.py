import json
import re

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from sheets.transfer.character.file import Sheet
from sheets.transfer.character.preview import PreviewedCharacter
from tests.party import upload
from tests.sheets.transfer.calls import send_characters


def test_the_preview_has_every_field_of_a_sheet():
    gathered = {"endurance", "strength", "resilience", "willpower", "toughness_lost", "portrait"}
    gathered |= {"smallest_die", "middle_die", "largest_die"}
    # Only the library's keys for the class and the abilities, which the preview shows by name.
    gathered |= {"gained_entries"}
    assert set(Sheet.__struct_fields__) - gathered <= set(PreviewedCharacter.__struct_fields__)


def test_the_dialog_shows_what_is_taken(gm):
    sheet = {
        "name": "Ilka",
        "free_slots": {"mind": 2},
        "armour": 3,
        "armour_marked": 1,
        "strength": 4,
        "largest_die": 12,
        "refresh_action": "Help a stranger",
        "wounds": [{"place": 1, "description": "A cut"}, {"place": 2}],
        "companions": [{"name": "Hound", "max_toughness": 3}],
        "notes": "Tall",
        "gm_notes": "A spy",
    }
    file = {"format": "zwielicht-character", "format_version": 1, "character": sheet}
    browser = Client()
    browser.force_login(gm.user, "django.contrib.auth.backends.ModelBackend")
    page = browser.post(
        reverse("import_preview", args=[gm.campaign_id]),
        {"file": upload(json.dumps(file).encode())},
    )
    lines = re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page.text)
    assert {strip_tags(term): value for term, value in lines} == {
        "Free slots: Mind": "2",
        "Armour": "3",
        "Armour marked": "1",
        "Strength": "4",
        "Character dice": "d4, d6, d12",
        "Refresh": "Help a stranger",
        "Severe wounds": "A cut; not yet described",
        "Companions": "Hound",
        "Notes": "Tall",
        "GM notes": "A spy",
    }


def test_an_encoding_that_is_not_unicode_is_named(gm):
    def warnings(encoding):
        content = '{"name": "Łucja Żółć"}'.encode(encoding)
        return "\n".join(send_characters(gm, content, "preview_characters").json()["warnings"])

    assert "Windows-1252" in warnings("cp1250")
    assert "Windows" not in warnings("utf-8") + warnings("utf-16")
