"""Sentiment, or whatever labels the classifier was trained on."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import ConfigDict, StrictStr

from app.api.requests import Fields, read, service_of, while_connected
from model.sentiment import Sentiment

router = APIRouter(tags=["Classification"])


class ClassifyRequest(Fields):
    model_config = ConfigDict(json_schema_extra={"example": {"q": "房间很干净，服务也好"}})

    q: StrictStr | list[StrictStr]


@router.post("/classify", response_model=Sentiment | list[Sentiment], openapi_extra=ClassifyRequest.documented())
async def classify(request: Request) -> JSONResponse:
    body = await read(request, ClassifyRequest)
    found = await while_connected(
        request, service_of(request).classify([body.q] if isinstance(body.q, str) else body.q)
    )
    return JSONResponse(found[0].fields() if isinstance(body.q, str) else [result.fields() for result in found])
