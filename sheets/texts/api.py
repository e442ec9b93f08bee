"""Reading the history of a text."""

from urllib.parse import urlencode

from rest_framework.request import Request

from campaigns.api.endpoints import Handler, Page, user_of
from campaigns.inputs import Id, Input, Text, validated
from sheets.texts.history import SeenVersion, history_of
from sheets.texts.places import EDITS, long_text

_AT_ONCE = 50


class OlderInput(Input):
    before = Id(required=False, help_text="Only versions that are older than the one of this id.")


class HistoryInput(OlderInput):
    field = Text(max_length=16, default="", help_text="Left out, the first of its long texts.")


def history_handler(kind: str) -> Handler:
    def respond(request: Request, **path: int) -> Page[SeenVersion]:
        query = validated(HistoryInput, request.query_params)
        viewer = EDITS[kind].target.viewer(user_of(request), path)
        text = long_text(viewer, kind, EDITS[kind].target.get(viewer, path), query["field"])
        versions = history_of(text, _AT_ONCE + 1, query.get("before"))
        listed = versions[:_AT_ONCE]
        further = urlencode({"field": text.field, "before": listed[-1].id}) if listed else ""
        return Page(
            listed, request.build_absolute_uri(f"?{further}") if versions != listed else None
        )

    description = "The versions of a long text that you have been able to read, newest first."
    return Handler(
        respond, f"get_{kind}_history", description, Page[SeenVersion], parameters=[HistoryInput]
    )
