"""Builds API routes from actions and plain functions, each with its part of the schema."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast, get_type_hints

import msgspec
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.fields import FileField
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.pipeline import Action, Done
from campaigns.api.body_limits import USUAL_LIMIT, BodyLimit, limited_to
from campaigns.api.schema import ERROR, schema_of
from campaigns.errors import NotFound
from campaigns.files import progress
from campaigns.inputs import Input, Number, validated
from campaigns.log.queries import chain_of
from campaigns.log.visibility import SeenEvent, see_entry
from campaigns.models import User

T = TypeVar("T")

_ERRORS = dict.fromkeys((400, 401, 403, 404, 409, 413, 415, 429, 503), ERROR)
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A repeat with the same key returns the first result and changes nothing.",
)


class Page(msgspec.Struct, Generic[T]):
    results: list[T]
    next: str | None


class AfterInput(Input):
    after = Number(0, 2**53, default=0)


def after_of(request: Request) -> int:
    return int(validated(AfterInput, request.query_params)["after"])


def page(request: Request, results: list[T], *, next_after: int | None) -> Page[T]:
    url = request.build_absolute_uri(f"?after={next_after}") if next_after else None
    return Page(results, url)


def user_of(request: Any) -> User:
    """The user of a request that has passed authentication."""
    return cast(User, request.user)


def repeat_key(request: Request, *, shortest: int = 1) -> str | None:
    """The Idempotency-Key together with its route, for a handler that is no action."""
    key = request.headers.get("Idempotency-Key", "")
    return f"{request.path} {key}" if len(key) >= shortest else None


@dataclass(frozen=True)
class Handler:
    """One method of one route. `respond` returns a struct, None or a whole response."""

    respond: Callable[..., Any]
    name: str
    description: str
    answers: Any
    takes: Any = None
    status: int = 200
    parameters: Sequence[Any] = ()
    public: bool = False
    media_type: str = "application/json"
    action: Action | None = None
    # Tried before the usual ones.
    parsers: Sequence[type] = ()


def handler(**options: Any) -> Callable[[Callable[..., Any]], Handler]:
    """For a function of the request and the path. Its annotation says what it answers."""

    def wrap(respond: Callable[..., Any]) -> Handler:
        described = {"answers": get_type_hints(respond)["return"], **options}
        return Handler(respond, respond.__name__, inspect.getdoc(respond) or "", **described)

    return wrap


def event_answer(done: Done) -> SeenEvent:
    event = done.event
    chain = [event] if event.follows is None else chain_of(done.viewer.campaign, event.seq)
    for seen in see_entry(done.viewer, chain):
        if seen.seq == event.seq:
            return seen
    raise NotFound  # A repeat, by somebody who is no longer a GM.


def _body_of(takes: type[Input]) -> Any:
    if takes is Input:
        return None
    has_file = any(isinstance(field, FileField) for field in takes().fields.values())
    return {"multipart/form-data": takes} if has_file else takes


def does(
    action: Action, answer: Callable[[Done], Any] = event_answer, *, status: int = 200
) -> Handler:
    def respond(request: Request, **ids: Any) -> Any:
        user, key = user_of(request), request.headers.get("Idempotency-Key")
        # A repeat must be quick: the first answer may have been lost for taking too long.
        earlier = action.earlier_result(user, ids, key) if action.takes.is_slow else None
        return answer(earlier or action(user, request.data, key=key, **ids))

    return Handler(
        respond,
        action.name,
        inspect.getdoc(action.perform) or "",
        answers=get_type_hints(answer)["return"],
        takes=_body_of(action.takes),
        status=status,
        parameters=[IDEMPOTENCY_KEY],
        action=action,
    )


def endpoint(
    route: str, *, body_limit: BodyLimit = USUAL_LIMIT, **handlers: Handler | Action
) -> list[URLPattern]:
    """A route that can be reversed by the name of each of its handlers."""
    methods = {verb: does(h) if isinstance(h, Action) else h for verb, h in handlers.items()}
    attributes: dict[str, Any] = {verb: _method(each) for verb, each in methods.items()}
    attributes["handlers"] = methods
    if parsers := [parser for each in methods.values() for parser in each.parsers]:
        attributes["parser_classes"] = [*parsers, *APIView.parser_classes]
    if all(each.public for each in methods.values()):
        attributes["permission_classes"] = [AllowAny]
    view = cast(type[APIView], type("Endpoint", (APIView,), attributes)).as_view()
    return [path(route, limited_to(body_limit, view), name=each.name) for each in methods.values()]


def _method(handler: Handler) -> Callable[..., HttpResponseBase]:
    def method(view: APIView, request: Request, **ids: Any) -> HttpResponseBase:
        with progress.reported(request.user.pk, request.headers.get("Idempotency-Key")):
            answer = handler.respond(request, **ids)
        if isinstance(answer, HttpResponseBase):
            return answer
        return Response(answer, status=handler.status)

    answers = handler.answers
    if answers is type(None):
        success: dict[Any, Any] = {handler.status: None}
    else:
        schema = answers if isinstance(answers, dict) else schema_of(answers)
        success = {(handler.status, handler.media_type): schema}
    return extend_schema(
        operation_id=handler.name,
        description=handler.description,
        request=handler.takes,
        parameters=list(handler.parameters),
        responses={**success, **_ERRORS},
    )(method)
