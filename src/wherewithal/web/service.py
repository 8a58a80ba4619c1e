"""The four endpoints, and the page that tries them out."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response

from wherewithal import fields
from wherewithal.formats.html import marked
from wherewithal.formats.html.markup import joined
from wherewithal.formats.output import json_bytes
from wherewithal.grounding import MIN_SCORE, records
from wherewithal.grounding.grounder import Grounder
from wherewithal.reading.reader import Frames, Reader, cores
from wherewithal.results import Cloze, Failure, Grounding, ObjectFunctions, Reading, Result
from wherewithal.text import folded_words
from wherewithal.web import messages, schemas, server
from wherewithal.web.guard import Access
from wherewithal.web.lanes import SHORT, Lanes, Turn
from wherewithal.web.messages import Refusal

_Answer = Callable[[list[Any], Turn], Iterable[Result]]
# So many characters take as long to read as a need takes to ground, and as each object adds.
_GROUNDING_WORK, _OBJECT_WORK = 100, 4


def create(reader: Reader, access: Access) -> FastAPI:
    """One loaded model serves every endpoint. `reader` gives its default frames and its cores."""
    app = server.application("wherewithal", access, page="service.html")
    grounder = Grounder.sharing(reader)
    lanes, pieces = Lanes(reader.threads or cores()), reader.load().pieces

    def reading(frames: Frames | None) -> _Answer:
        def answer(items: list[Any], turn: Turn) -> Iterable[Result]:
            own = Reader.sharing(reader, frames=frames or reader.frames, threads=turn.threads)
            return own.read_many(items, errors="keep", progress=turn.check)

        return answer

    def singly(one: Callable[..., Result], **options: Any) -> _Answer:
        def answer(items: list[Any], turn: Turn) -> Iterator[Result]:
            for result in records.each(partial(one, grounder, **options), items):
                turn.check()
                yield result

        return answer

    async def respond(
        request: Request, answer: _Answer, show: Callable[[Any], object] = Result.to_dict
    ) -> Response:
        sent, size = await messages.body(request)
        items = sent if isinstance(sent, list) else [sent]
        if len(items) > schemas.MOST_RECORDS:
            raise Refusal(413, f"A list has at most {schemas.MOST_RECORDS:,} records.")

        def written(own: list[Any], turn: Turn) -> list[tuple[bytes, int]]:
            """Each result, with the status that it would have alone."""
            turn.check()
            return [
                (json_bytes(each.to_dict()), 422)
                if isinstance(each, Failure)
                else (json_bytes(show(each)), 200)
                for each in answer(own, turn)
            ]

        def work(turn: Turn) -> tuple[bytes, int]:
            parts = written(items, turn)
            return (b"[%s]" % b", ".join(b for b, _ in parts), 200) if items is sent else parts[0]

        path, text = request.scope["path"], fields.folded(sent).get("text", sent)
        if not path.endswith("/read"):
            body, status = await lanes.run(request, _work(items, size), work)
        elif size <= SHORT and isinstance(text, str):
            # Sentences of one length share a pass, which costs far less than a pass for each.
            length = sum(len(pieces.of(word)) for word in folded_words(text)[1])
            key = (path, request.scope["query_string"], length)
            body, status = await lanes.run_together(key, sent, written)
        else:
            body, status = await lanes.run(request, size, work)
        return Response(body, status, media_type="application/json")

    @app.post("/v1/read", **schemas.route(schemas.ReadRecord, Reading))
    async def read(request: Request, frames: Frames | None = None) -> Response:
        """Find a text's events, and which of its objects are used."""
        return await respond(request, reading(frames))

    @app.post("/v1/ground", **schemas.route(schemas.GroundRecord, Grounding))
    async def ground(
        request: Request, min_score: Annotated[float, Query(ge=0, le=1)] = MIN_SCORE
    ) -> Response:
        """Say which objects of a scene can do what an instruction calls for."""
        return await respond(request, singly(records.ground, min_score=min_score))

    @app.post("/v1/functions", **schemas.route(schemas.FunctionsRecord, ObjectFunctions))
    async def functions(request: Request) -> Response:
        """Say what an object is for."""
        return await respond(request, singly(records.functions))

    @app.post("/v1/cloze", **schemas.route(schemas.ClozeRecord, Cloze))
    async def cloze(request: Request) -> Response:
        """Choose the object that best fills a sentence's blank."""
        return await respond(request, singly(records.cloze))

    @app.post("/page/read", include_in_schema=False)
    async def read_for_page(request: Request, frames: Frames | None = None) -> Response:
        def show(result: Reading) -> object:
            html = joined(marked.legend(), marked.reading(result))
            return {"html": html, "result": result.to_dict()}

        return await respond(request, reading(frames), show)

    @app.post("/page/ground", include_in_schema=False)
    async def ground_for_page(request: Request) -> Response:
        def show(result: Grounding) -> object:
            return {"html": marked.grounding(result), "result": result.to_dict()}

        return await respond(request, singly(records.ground), show)

    schemas.add_components(app.openapi())
    return app


def _work(items: list[Any], size: int) -> int:
    """Each clause of an instruction can be a need, and each need is tried against each object."""
    total = size // 50
    for own in map(fields.folded, items):
        scenes = (own.get(name) for name in ("objects", "choices", "detections"))
        lists = (fields.folded(each).get("detections", each) for each in scenes)
        objects = sum(len(each) for each in lists if isinstance(each, list))
        instruction = own.get("instruction")
        needs = 1 + (len(instruction) // 40 if isinstance(instruction, str) else 0)
        total += needs * (_GROUNDING_WORK + _OBJECT_WORK * objects)
    return total
