"""Reads a request's fields, from JSON, a form or the query alike, and checks its key."""

import asyncio
import hashlib
import hmac
from collections.abc import Awaitable, Iterable
from typing import Annotated, Any, ClassVar, TypeVar
from urllib.parse import parse_qsl

import pydantic_core
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from app.api.errors import AccessError
from app.service import Service
from model.errors import InputError, LimitError

T = TypeVar("T")
Terms = Annotated[
    dict[str, str] | None,
    BeforeValidator(lambda value: pydantic_core.from_json(value) if isinstance(value, str) else value),
]
"""A glossary, which a form gives as JSON."""


class Fields(BaseModel):
    """A request's body. A null or blank option is one not given."""

    model_config = ConfigDict(arbitrary_types_allowed=True)
    media_types: ClassVar[tuple[str, ...]] = ("application/json", "application/x-www-form-urlencoded")

    @classmethod
    def documented(cls) -> dict[str, Any]:
        content = {media_type: {"schema": cls.model_json_schema()} for media_type in cls.media_types}
        return {"requestBody": {"required": True, "content": content}}


Body = TypeVar("Body", bound=Fields)


class _Multipart(MultiPartParser):
    def on_part_end(self) -> None:
        try:
            self._current_part.data.decode()  # Starlette would read it as Latin-1, and say nothing.
        except UnicodeError:
            raise InputError(f"The field {self._current_part.field_name[:40]} is not in UTF-8.") from None
        super().on_part_end()


def service_of(request: Request) -> Service:
    return request.app.state.service


async def read(request: Request, kind: type[Body], keyed: bool = True) -> Body:
    fields = _gathered(_form(request.scope["query_string"], request)) | await _body(request)
    keys = [fields.pop("api_key", None), fields.pop("auth_key", None)]
    if keyed:
        _check_key(request, keys)
    try:
        return kind.model_validate(
            {k: v for k, v in fields.items() if v is not None and (v != "" or k in ("q", "text"))}
        )
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])[:40]
        if fault["type"] in ("missing", "extra_forbidden"):
            raise InputError(
                f"The field {name} is {'missing' if fault['type'] == 'missing' else 'not supported'}."
            ) from None
        raise InputError(f"The field {name} is wrong: {fault['msg'][0].lower()}{fault['msg'][1:]}.") from None


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """Do the work, and drop it if the caller hangs up."""
    task = asyncio.ensure_future(work)
    hangup = asyncio.ensure_future(request.receive())  # The body has been read, so the next message is a disconnect.
    hangup.add_done_callback(lambda _: task.cancel())
    try:
        return await task
    except asyncio.CancelledError:
        if hangup.done():
            raise ClientDisconnect from None
        raise
    finally:
        hangup.cancel()


async def _body(request: Request) -> dict[str, Any]:
    media_type = request.headers.get("content-type", "").lower()
    if media_type.startswith("multipart/form-data"):
        parser = _Multipart(
            request.headers, request.stream(), max_files=1, max_fields=_most_fields(request), max_part_size=2**40
        )
        parser.spool_max_size = 2**40  # The gate has bounded it, and a user's file must not touch the disk.
        try:
            return _gathered((await parser.parse()).multi_items())
        except (MultiPartException, ValueError) as error:
            raise InputError(f"The form cannot be read: {str(error).rstrip('.')}.") from None
    body = (await request.body()).removeprefix(b"\xef\xbb\xbf")
    if not body or not (
        "json" in media_type or body.lstrip().startswith(b"{")
    ):  # `curl -d` calls all that it sends a form.
        return _gathered(_form(body, request))
    try:
        fields = pydantic_core.from_json(body, cache_strings="keys")
    except ValueError as error:
        raise InputError(f"The body is not valid JSON in UTF-8: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError("The body must be a JSON object.")
    return fields


def _form(content: bytes, request: Request) -> list[tuple[str, str]]:
    if content.count(b"&") > _most_fields(request):
        raise LimitError(f"The limit is {service_of(request).settings.max_texts:,} texts in a request.")
    try:
        return parse_qsl(content.decode(), keep_blank_values=True, errors="strict") if content else []
    except UnicodeError:
        raise InputError("The form or query is not in UTF-8.") from None


def _most_fields(request: Request) -> int:
    return service_of(request).settings.max_texts + 100


def _gathered(items: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A field that is repeated is a list."""
    lists: dict[str, list[Any]] = {}
    for name, value in items:
        lists.setdefault(name, []).append(value)
    return {name: values if len(values) > 1 else values[0] for name, values in lists.items()}


def _check_key(request: Request, fields: list[Any]) -> None:
    if not (keys := service_of(request).settings.api_keys):
        return
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    offered = [key for key in fields if isinstance(key, str)] + [token] * (
        scheme.lower() in ("bearer", "deepl-auth-key")
    )
    # Digests have one length, so the time taken tells nothing of a key's.
    if not sum(hmac.compare_digest(_digest(given), _digest(key)) for given in offered for key in keys):
        raise AccessError


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.strip().encode(errors="replace")).digest()
