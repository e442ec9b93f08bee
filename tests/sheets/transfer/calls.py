import json

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from rest_framework.test import APIClient

from campaigns.inputs import validated
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.export import export_campaign
from sheets.transfer.character.recognising import pasted, read_characters
from sheets.transfer.text.places import Decisions, ledger_for
from tests.factories import UserFactory


def assert_round_trip(campaign):
    """The import checks a log strictly, and must never refuse one that play has written."""
    content = export_campaign(campaign.pk)
    copy = import_campaign(UserFactory(), json.loads(content))
    assert export_campaign(copy.campaign_id) == content


def client_of(user):
    client = APIClient()
    client.force_authenticate(user)
    return client


def get(user, name, target):
    return client_of(user).get(reverse(f"api:{name}", args=[target]))


def upload(user, name, content, *path, filename="file.json", fields=None, **options):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    data = {"file": SimpleUploadedFile(filename, content), **(fields or {})}
    return client_of(user).post(reverse(f"api:{name}", args=path), data, **options)


def send_characters(member, content, name="import_characters", **options):
    return upload(member.user, name, content, member.campaign_id, **options)


def imported(member, content, **options):
    """The one character that an import made, and the warnings as one text."""
    response = send_characters(member, content, **options)
    assert response.status_code == 201, response.content
    (character,) = response.json()["characters"]
    return character, "\n".join(response.json()["warnings"])


def refusal(response):
    assert response.status_code == 400, response.content
    return response.json()["file"][0]


def row_counts():
    models = apps.get_models(include_auto_created=True)
    return {model: model._default_manager.count() for model in models}


def places(value):
    """Every value in a document, as its holder and its key."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def draft_of(campaign, text, moves=None, answers=None):
    """What the reader makes of a text, before it is fitted to whoever imports it."""
    decided = ledger_for(validated(Decisions, {"moves": moves or {}, "answers": answers or {}}))
    return read_characters(campaign, pasted(text), decided).drafts[0]


def notes(draft):
    return "\n".join(text for texts in draft.leftovers.values() for text in texts)


def id_of(ledger, words):
    """That of the one line that has these words."""
    (line,) = (line for line in ledger.lines if words in line.raw)
    return line.id
