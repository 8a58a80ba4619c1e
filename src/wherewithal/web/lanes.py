"""Separate queues for short, middling and long work, so that none waits behind a longer kind."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event, Lock
from typing import Any, TypeVar

from starlette.requests import Request

from wherewithal.web.messages import Refusal

T = TypeVar("T")

# Work is counted in characters to read. A core reads about 12,000 a second.
SHORT, _MIDDLING = 2_000, 100_000


@dataclass(frozen=True, slots=True)
class Turn:
    """The cores that a piece of work may use."""

    threads: int
    _abandoned: Event

    def check(self, _: object = None) -> None:
        """Ends the work if its client has gone."""
        if self._abandoned.is_set():
            raise Refusal(408, "The client left.")


@dataclass(slots=True)
class _Lane:
    pool: ThreadPoolExecutor
    room: int

    def enter(self) -> None:
        if not self.room:
            raise Refusal(503, "The server is busy. Try again shortly.")
        self.room -= 1


class Lanes:
    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._short = _Lane(ThreadPoolExecutor(cores), room=128)
        self._middling = _Lane(ThreadPoolExecutor(cores), room=48)
        self._long = _Lane(ThreadPoolExecutor(1), room=4)
        self._groups: dict[Hashable, tuple[list[Any], asyncio.Future[list[Any]]]] = {}
        self._joining = Lock()

    async def run_together(
        self, key: Hashable, item: Any, work: Callable[[list[Any], Turn], list[T]]
    ) -> T:
        """Short work on one item. Those of one key that come while it waits share its turn."""

        def take_turn() -> list[T]:
            with self._joining:
                items, _ = self._groups.pop(key)
            return work(items, Turn(1, Event()))

        self._short.enter()
        try:
            with self._joining:
                if key not in self._groups:
                    loop = asyncio.get_running_loop()
                    self._groups[key] = [], loop.run_in_executor(self._short.pool, take_turn)
                items, results = self._groups[key]
                place = len(items)
                items.append(item)
            own: T = (await asyncio.shield(results))[place]
            return own
        finally:
            self._short.room += 1

    async def run(self, request: Request, size: int, work: Callable[[Turn], T]) -> T:
        """Refuses at once when the work's lane is full. The request's body must have been read."""
        lane = self._short if size <= SHORT else self._middling if size <= _MIDDLING else self._long
        lane.enter()
        abandoned = Event()
        turn = Turn(self._cores if lane is self._long else 1, abandoned)
        leaving = None
        if lane is not self._short:
            leaving = asyncio.ensure_future(request.receive())
            leaving.add_done_callback(lambda _: abandoned.set())
        try:
            return await asyncio.get_running_loop().run_in_executor(lane.pool, work, turn)
        finally:
            lane.room += 1
            abandoned.set()
            if leaving:
                leaving.cancel()
