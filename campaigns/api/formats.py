"""JSON in and out."""

import json
from typing import IO, Any

import msgspec
from rest_framework import negotiation, parsers, renderers

from campaigns.files.jsonfiles import parse_json
from campaigns.files.textfiles import decode


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        return parse_json(decode(stream.read(), field="body").text, field="body")


class StructRenderer(renderers.BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> bytes:
        if data is None:
            return b""
        try:
            return msgspec.json.encode(data, enc_hook=_as_text)
        except UnicodeEncodeError:
            # An error names a key from the request that is not valid Unicode.
            return json.dumps(data, ensure_ascii=False).encode(errors="replace")


def _as_text(value: object) -> str:
    """For DRF's error strings, which may quote input that is not valid Unicode."""
    return str(value).encode(errors="replace").decode()


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """htmx asks for HTML, and gets the same answer as everybody else."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
