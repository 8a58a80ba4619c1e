"""The shapes of requests, for OpenAPI. The library itself checks each record."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from wherewithal.grounding.grounder import MAX_CHARACTERS
from wherewithal.grounding.scene import MAX_LABEL_CHARACTERS, MAX_OBJECTS
from wherewithal.results import Failure, RecordId

MOST_RECORDS = 1000

_Sentence = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Label = Annotated[str, Field(min_length=1, max_length=MAX_LABEL_CHARACTERS)]


class GivenSpan(BaseModel):
    """Code points into the text, end exclusive."""

    start: int = Field(ge=0)
    end: int = Field(ge=1)


class GivenTrigger(GivenSpan):
    frame: str | None = None


class ReadRecord(BaseModel):
    text: str = Field(examples=["Mary ran to the shed and got a knife."])
    id: RecordId = None
    triggers: list[GivenTrigger] | None = None
    objects: list[GivenSpan] | None = None


class SeenObject(BaseModel):
    label: _Label
    id: RecordId = None
    score: float | None = None
    box: tuple[float, float, float, float] | None = Field(None, description="x1, y1, x2, y2")
    attributes: list[str] | dict[str, Any] | str | None = None


class GroundRecord(BaseModel):
    """Give the scene as `objects` or as `detections`."""

    instruction: _Sentence = Field(examples=["Bring me something to cut this rope."])
    id: RecordId = None
    objects: list[_Label | SeenObject] | None = Field(
        None, max_length=MAX_OBJECTS, examples=[["mug", "scissors"]]
    )
    detections: list[Any] | dict[str, Any] | None = Field(
        None, description="ROS 2 vision_msgs, Ultralytics or COCO results."
    )


class FunctionsRecord(BaseModel):
    object: _Label = Field(examples=["crowbar"])
    id: RecordId = None


class ClozeRecord(BaseModel):
    text: _Sentence = Field(examples=["Cut the rope with the [MASK]."])
    choices: list[_Label] = Field(min_length=1, examples=[["mug", "scissors"]])
    id: RecordId = None


def route(record: Any, result: Any) -> dict[str, Any]:
    """FastAPI's arguments for a path that takes a record or a list, and answers in kind."""
    one = record | str
    batch = Annotated[list[one], Field(max_length=MOST_RECORDS)]  # type: ignore[valid-type]
    schema = TypeAdapter(one | batch).json_schema(ref_template="#/components/schemas/{model}")
    del schema["$defs"]
    refusals = {
        400: "The body is not JSON, or is nested too deeply.",
        401: "The token is missing or wrong.",
        403: "The Host or Origin is foreign.",
        413: "The body or the list is too large.",
        422: "The record, or a parameter, cannot be read as given.",
        503: "The server is busy.",
    }
    return {
        "response_model": result | list[result | Failure],
        "responses": {
            code: {"model": Failure, "description": why} for code, why in refusals.items()
        },
        "openapi_extra": {
            "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
            "security": [{}, {"token": []}],
        },
    }


def add_components(spec: dict[str, Any]) -> None:
    """Adds what `route` refers to."""
    records = TypeAdapter[Any](ReadRecord | GroundRecord | FunctionsRecord | ClozeRecord)
    found = records.json_schema(ref_template="#/components/schemas/{model}")["$defs"]
    spec["components"]["schemas"].update(found)
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
