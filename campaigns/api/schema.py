"""What the OpenAPI schema needs beyond serializers: answers are msgspec structs."""

import re
from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension

from campaigns.log.events import KINDS

_REFERENCE = "#/components/schemas/{name}"
_answers: list[Any] = []

ERROR = {
    "type": "object",
    "description": "`detail` says why, or each bad field names its errors.",
    "properties": {"detail": {"type": "string"}},
    "additionalProperties": True,
}


def schema_of(answer: Any) -> dict[str, Any]:
    _answers.append(answer)
    (schema,), _components = msgspec.json.schema_components([answer], ref_template=_REFERENCE)
    return schema


def add_answer_components(result: dict[str, Any], **_context: object) -> dict[str, Any]:
    types = [*_answers, *KINDS.values()]
    _schemas, components = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    for kind, shape in KINDS.items():
        component = components[shape.__name__]
        component["description"] = f"The `data` of an event of kind `{kind}`."
        withheld = shape.withheld(from_outsider=True)
        component["required"] = [name for name in component["required"] if name not in withheld]
    # In the order of their names, wherever their classes are defined.
    schemas = result["components"]["schemas"] | components
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["summary"] = re.split(r"(?<=\.)\s", operation.get("description", ""))[0]
    return result


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = "campaigns.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token`, a space, and the token.",
        }
