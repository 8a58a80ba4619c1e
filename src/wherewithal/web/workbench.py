"""The server behind `corpus annotate`."""

import sqlite3
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Meta, Struct

from wherewithal.corpus import checks, database, editing, queues, reference, store, summaries, views
from wherewithal.corpus.acquire import checked_name
from wherewithal.corpus.agreement import agreement
from wherewithal.corpus.database import Connection
from wherewithal.corpus.model import GOLD, Answer
from wherewithal.corpus.statistics import statistics
from wherewithal.errors import ConflictError, CorpusError, InputError
from wherewithal.formats.html.markup import joined
from wherewithal.lexicon.motion import MOTION_FRAMES
from wherewithal.reading.reader import Reader
from wherewithal.web import messages, server
from wherewithal.web.guard import Access
from wherewithal.web.messages import Refusal

_Number = Annotated[int, Meta(ge=0, lt=2**53)]
_MOST_FINDINGS = 1000
_LINES = 15


class _Ask(Struct, kw_only=True):
    """A request's fields. Each path reads those that it needs."""

    layer: str = ""
    blind: bool = False
    domain: str = ""
    queue: str = ""
    by_doubt: bool = False
    after: _Number | None = None
    item: _Number = 0
    version: _Number = 0
    answer: Answer | None = None
    span: tuple[_Number, _Number] = (0, 0)
    frame: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """With an `annotator`, only that layer is served. `blind` hides suggestions from everyone."""

    path: Path
    annotator: str | None
    blind: bool


class _Workbench:
    """Each public method answers the path of its name."""

    def __init__(self, db: Connection, settings: Settings, reader: Reader) -> None:
        self._db, self._settings, self._reader = db, settings, reader
        self._queues, self._lock = queues.Queues(db), Lock()

    def start(self, _: _Ask) -> object:
        settings = self._settings
        with self._lock:
            layers = [layer for layer in store.layers(self._db) if layer != GOLD]
        frames = sorted(reference.frames(), key=lambda name: name not in MOTION_FRAMES)
        fixed = {"annotator": settings.annotator, "blind": settings.blind}
        return {"corpus": settings.path.name, "layers": layers, "frames": frames, **fixed}

    def overview(self, ask: _Ask) -> object:
        viewer = self._viewer(ask)
        found = self._slowly(lambda db: queues.overview(db, viewer.layer))
        for domain in found["domains"] if viewer.blind else ():
            by_size = sorted(domain["queues"], key=lambda each: (-each["total"], each["name"]))
            domain["queues"] = [each | {"suggested": None} for each in by_size]
        return found

    def next(self, ask: _Ask) -> object:
        viewer = self._viewer(ask)
        queue = queues.Queue(viewer.layer, ask.domain, ask.queue, ask.by_doubt and not viewer.blind)
        with self._lock:
            if ask.queue:
                id = self._queues.next(queue, ask.after)
            else:
                id = queues.next_dispute(self._db, ask.after or 0) if viewer.layer == GOLD else None
            return {"view": id and views.item_view(self._db, id, viewer, self._reader)}

    def concordance(self, ask: _Ask) -> object:
        """The queue's next items that have no suggestion in sight."""
        viewer, after, lines = self._viewer(ask), ask.after, list[views.View]()
        queue = queues.Queue(viewer.layer, ask.domain, ask.queue, by_doubt=False)
        with self._lock:
            while len(lines) < _LINES and (after := self._queues.next(queue, after)):
                if not (line := views.concordance_line(self._db, after, viewer))["suggestion"]:
                    lines.append(line)
        return {"lines": lines, "definition": reference.definition(ask.queue)}

    def progress(self, ask: _Ask) -> object:
        queue = queues.Queue(self._viewer(ask).layer, ask.domain, ask.queue, by_doubt=False)
        with self._lock:
            return queues.progress(self._db, queue)

    def item(self, ask: _Ask) -> object:
        with self._lock:
            return {"view": views.item_view(self._db, ask.item, self._viewer(ask), self._reader)}

    def document(self, ask: _Ask) -> object:
        viewer = self._viewer(ask)
        with self._lock:
            id = ask.item or queues.next_unjudged(
                self._db, viewer.layer, ask.domain, ask.after or 0
            )
            return {"view": id and views.document_view(self._db, id, viewer)}

    def save(self, ask: _Ask) -> object:
        layer = self._viewer(ask).layer
        with self._lock:
            version = editing.save(self._db, ask.item, layer, ask.answer, ask.version)
            if ask.answer is None:
                self._queues.forget()
        return {"version": version}

    def add(self, ask: _Ask) -> object:
        viewer, lexicon = self._viewer(ask), self._reader.load().lexicon
        with self._lock:
            id = editing.add_item(self._db, ask.item, ask.span, ask.frame, lexicon)
            return {"view": views.item_view(self._db, id, viewer, self._reader)}

    def check(self, ask: _Ask) -> object:
        layer = self._viewer(ask).layer
        found = self._slowly(lambda db: checks.findings(db, layer))
        return {"count": len(found), "findings": [*map(asdict, found[:_MOST_FINDINGS])]}

    def stats(self, ask: _Ask) -> object:
        if self._viewer(ask).blind:
            raise Refusal(403, "The statistics include the model's suggestions, which are hidden.")

        def page(db: Connection) -> str:
            agreed = summaries.as_html(summaries.agreement_tables(agreement(db)))
            return joined(summaries.statistics_page(statistics(db, ask.frame)), agreed)

        return {"html": self._slowly(page)}

    def _viewer(self, ask: _Ask) -> views.Viewer:
        layer = checked_name(ask.layer, "an annotator")
        if self._settings.annotator not in (None, layer):
            raise Refusal(403, f"This server is for {self._settings.annotator} alone.")
        return views.Viewer(layer, ask.blind or self._settings.blind)

    def _slowly(self, work: Callable[[Connection], Any]) -> Any:
        """Reads the whole corpus on a connection of its own, so that no one's saves wait for it."""
        with database.opened(self._settings.path) as db, database.transaction(db, writing=False):
            return work(db)


def create(db: Connection, settings: Settings, reader: Reader, access: Access) -> FastAPI:
    app = server.application(settings.path.name, access, page="workbench.html")
    workbench = _Workbench(db, settings, reader)
    reader.load()

    @app.post("/api/{name}", include_in_schema=False)
    async def answer(name: str, request: Request) -> Response:
        if name.startswith("_") or not hasattr(workbench, name):
            raise Refusal(404, "Not Found")
        try:
            ask = msgspec.convert((await messages.body(request))[0], _Ask)
            return messages.json_response(await run_in_threadpool(getattr(workbench, name), ask))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InputError(str(error)) from None
        except ConflictError as error:
            raise Refusal(409, str(error)) from None
        except (sqlite3.Error, CorpusError) as error:
            cause = database.cause(error) if isinstance(error, sqlite3.Error) else str(error)
            raise Refusal(503, cause) from None

    return app
