"""Puts the routes together, and runs them."""

import gc
import logging
import socket
import sys
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from app.api import classify, deepl, documents, libretranslate, operations, page
from app.api.errors import response_to
from app.api.gate import Gate
from app.connections import WholeReplies
from app.service import Service
from app.settings import Settings
from model.errors import InputError
from model.translator import Options


class Fault(BaseModel):
    """400 is bad input, 403 a missing or wrong key, 413 a size past its limit, and 429 a full queue."""

    error: str | None = None
    message: str | None = None  # In place of `error`, on DeepL's routes.


def create_app(service: Service) -> FastAPI:
    app = FastAPIOffline(  # Its /docs load nothing from another host.
        title="Xinda",
        version=version("xinda"),
        description="Where the server has keys, send `Authorization: Bearer KEY` or the field `api_key`.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": Fault, "description": Fault.__doc__}},
    )
    app.state.service = service
    for module in (libretranslate, classify, documents, deepl, operations, page):
        app.include_router(module.router)

    @app.exception_handler(HTTPException)
    async def refuse(request: Request, error: HTTPException) -> Response:
        return response_to(error, request.scope["path"])

    app.add_middleware(Gate, settings=service.settings)
    if origins := [origin.rstrip("/") for origin in service.settings.allowed_origins]:
        exposed = ["Content-Disposition", "Retry-After"]
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"], expose_headers=exposed
        )
    return app


def serve(settings: Settings) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # Its warnings quote the body.
    service = Service.load(settings)
    for (source, target), engine in sorted(service.translator.engines.items()):
        engine.translate(["a"], Options().settings)  # The port opens only once the models answer.
        print(f"Translating {source} to {target} on {engine.runtime.name}", file=sys.stderr)
    service.classifier.classify(["a", "你好"])
    listener = _listen(settings.host, settings.port)
    # The access log is off, since a query string may hold a user's text and key.
    config = uvicorn.Config(
        create_app(service), http=WholeReplies, access_log=False, log_config=None, ws="none", timeout_keep_alive=75
    )
    gc.freeze()
    sys.setswitchinterval(0.001)  # A worker needs the interpreter after every step, and must not wait long for it.
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    print(f"Xinda is at http://{host}:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
    uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {(error.strerror or '').split(' (')[0]}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
