"""Files as editors and other programs save them give the same result."""

import json

import pytest

from tests.fixtures import FOLDER
from tests.sheets.transfer.calls import get, imported, refusal, upload


def leaves(value, change):
    if isinstance(value, dict):
        return {key: leaves(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [leaves(each, change) for each in value]
    return change(value)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def text(document):
    return json.dumps(document, indent=2, ensure_ascii=False)


def numbers_as(spell):
    return lambda d: text(leaves(d, lambda v: spell(v) if type(v) is int else v)).encode()


FORMS = {
    "byte-order mark": lambda d: text(d).encode("utf-8-sig"),
    "UTF-16": lambda d: text(d).encode("utf-16"),
    "CRLF": lambda d: text(d).replace("\n", "\r\n").encode(),
    "code fence": lambda d: f"```json\n{text(d)}\n```\n".encode(),
    "NUL": lambda d: text(d).replace(': "', ': "\\u0000').encode() + b"\0",
    "escaped": lambda d: json.dumps(d).encode(),
    "numbers as strings": numbers_as(str),
    "numbers with a point": numbers_as(float),
    "nulls left out": lambda d: text(without_nulls(d)).encode(),
}
CHARACTERS = [*sorted(FOLDER.glob("characters/*.json")), FOLDER / "version-1" / "character.json"]


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("file", CHARACTERS, ids=lambda file: file.stem)
def test_a_character_file_gives_the_same_character(gm, file, form):
    def result(content):
        character, warnings = imported(gm, content)
        return get(gm.user, "export_character", character["id"]).json(), warnings

    assert result(FORMS[form](json.loads(file.read_bytes()))) == result(file.read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_a_campaign_file_gives_the_same_campaign(gm, document, form):
    answer = upload(gm.user, "import_campaign", FORMS[form](document))
    assert answer.status_code == 201, answer.content
    assert get(gm.user, "export_campaign", answer.json()["id"]).json() == document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_sheet_keeps_its_umlauts(gm, encoding):
    character, _ = imported(gm, "Größe: 2\r\nTückisch\r\n".encode(encoding), filename="a.txt")
    assert character["private_notes"].endswith("Größe: 2\nTückisch")


def test_null_and_missing_keys_of_a_character_take_their_defaults(gm):
    sheet = {"name": "Ilka", "notes": None, "armour": None, "stress": {"mind": None}, "items": None}
    character, _ = imported(
        gm, {"format": "zwielicht-character", "format_version": 1, "character": sheet}
    )
    assert (character["notes"], character["armour"], character["total_stress"]) == ("", 0, 0)


def test_a_text_sheet_loses_its_nul_and_nothing_else(gm):
    character, _ = imported(gm, "Ilka is a\0 Knight.\nGröße\0: 2".encode(), filename="a.txt")
    assert character["private_notes"].endswith("Ilka is a Knight.\nGröße: 2")


def test_the_words_around_a_fenced_character_go_into_its_notes(gm):
    file = {"format": "zwielicht-character", "format_version": 1, "character": {"name": "Ilka"}}
    content = f"Here she is:\n\n```json\n{text(file)}\n```\nHave fun!".encode()
    character, _ = imported(gm, content, filename="message.txt")
    assert character["name"] == "Ilka"
    assert character["private_notes"].endswith("Here she is:\n\nHave fun!")


@pytest.mark.parametrize("code", ['{"luck": 3}', "[x] armour", "{{macro}}"])
def test_notes_that_quote_some_code_stay_notes(gm, code):
    notes = f"# Ilka\n\n```\n{code}\n```"
    character, _ = imported(gm, notes.encode(), filename="Ilka.md")
    assert character["private_notes"].endswith(notes)


def test_a_pdf_as_a_campaign_is_called_a_pdf(gm):
    assert "is a PDF" in refusal(upload(gm.user, "import_campaign", b"%PDF-1.7\n"))


def test_a_name_with_nothing_visible_gives_way_to_the_name_of_the_file(gm):
    assert imported(gm, {"name": "\u3164"}, filename="Ilka.json")[0]["name"] == "Ilka"
