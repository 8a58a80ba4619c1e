"""Groups what a pipe delivers, so that a record that comes alone is answered at once."""

from collections.abc import Iterable, Iterator
from threading import Condition, Thread

from wherewithal.formats.sources import Entry

_MOST_ENTRIES = 4096
_MOST_BYTES = 2**22


def bursts(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Lists of all the entries that have arrived, however few. A thread reads a little ahead."""
    waiting: list[Entry] = []
    ending: list[BaseException | None] = []
    size = 0
    changed = Condition()

    def collect() -> None:
        nonlocal size
        failure = None
        try:
            for entry in entries:
                with changed:
                    waiting.append(entry)
                    size += entry.size
                    changed.notify()
                    while len(waiting) >= _MOST_ENTRIES or size >= _MOST_BYTES:
                        changed.wait()
        except Exception as error:
            failure = error
        with changed:
            ending.append(failure)
            changed.notify()

    Thread(target=collect, daemon=True).start()
    while True:
        with changed:
            changed.wait_for(lambda: waiting or ending)
            burst, size = waiting.copy(), 0
            waiting.clear()
            changed.notify()
        if burst:
            yield burst
        elif ending[0]:
            raise ending[0]
        else:
            return
