"""What an annotator has left to do, and which item is next."""

from dataclasses import dataclass
from typing import Any

from wherewithal.corpus import store
from wherewithal.corpus.database import Connection

_ANSWERED = "EXISTS (SELECT 1 FROM answers WHERE item = id AND layer = ? AND answer IS NOT NULL)"
# Where an item stands in a queue: its confidence, or 0 in the order of the text, and its id.
_Key = tuple[float, int]


@dataclass(frozen=True, slots=True)
class Queue:
    """`name` is a frame, or `store.OBJECTS`. `by_doubt` puts the least certain first."""

    layer: str
    domain: str
    name: str
    by_doubt: bool


class Queues:
    """Remembers how far each queue is answered, so that finding the next item takes one look-up."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._answered_to: dict[Queue, _Key] = {}
        self._data_version = None

    def forget(self) -> None:
        """Call this when an answer is taken back."""
        self._answered_to.clear()

    def next(self, queue: Queue, after: int | None) -> int | None:
        """The first unanswered item, or the first that follows the item `after`."""
        # This changes when another program has written to the corpus.
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._data_version:
            self._data_version = version
            self.forget()
        start = self._answered_to.get(queue, (0, 0))
        if after is not None:
            row = self._db.execute("SELECT confidence FROM items WHERE id = ?", [after]).fetchone()
            start = max(start, (row[0] if row and queue.by_doubt else 0, after))
        found = self._following(queue, start)
        if found and after is None:
            self._answered_to[queue] = (found[0], found[1] - 1)
        return found[1] if found else None

    def _following(self, queue: Queue, start: _Key) -> _Key | None:
        # SQLite would scan all the items of one confidence for a comparison of pairs.
        steps: list[tuple[str, str, str, tuple[float, ...]]] = [("0", "id > ?", "id", start[1:])]
        if queue.by_doubt:
            steps = [
                ("confidence", "confidence = ? AND id > ?", "id", start),
                ("confidence", "confidence > ?", "confidence, id", start[:1]),
            ]
        for key, where, order, values in steps:
            found: _Key | None = self._db.execute(
                f"""SELECT {key}, id FROM items WHERE domain = ? AND queue = ? AND {where}
                AND NOT {_ANSWERED} ORDER BY {order} LIMIT 1""",
                (queue.domain, queue.name, *values, queue.layer),
            ).fetchone()
            if found:
                return found
        return None


def progress(db: Connection, queue: Queue) -> dict[str, int]:
    sql = f"SELECT count(*), total({_ANSWERED}) FROM items WHERE domain = ? AND queue = ?"
    total, done = db.execute(sql, (queue.layer, queue.domain, queue.name)).fetchone()
    return {"total": total, "done": int(done)}


def next_dispute(db: Connection, after: int) -> int | None:
    sql = "SELECT min(id) FROM items WHERE disputed AND id > ?"
    found: int | None = db.execute(sql, [after]).fetchone()[0]
    return found


def next_unjudged(db: Connection, layer: str, domain: str, after: int) -> int | None:
    """An accepted motion event that is not yet literal or figurative."""
    sql = "SELECT min(item) FROM answers WHERE layer = ? AND unjudged = ? AND item > ?"
    found: int | None = db.execute(sql, (layer, domain, after)).fetchone()[0]
    return found


def overview(db: Connection, layer: str) -> dict[str, Any]:
    """Each domain's queues, with the most suggestions first, and how far this layer has come."""
    done = {
        (domain, name): count
        for domain, name, count in db.execute(
            """SELECT domain, queue, count(*) FROM answers CROSS JOIN items ON id = item
            WHERE layer = ? AND answer IS NOT NULL GROUP BY domain, queue""",
            [layer],
        )
    }
    sql = "SELECT unjudged, count(*) FROM answers WHERE layer = ? AND unjudged NOT NULL GROUP BY 1"
    unjudged = dict(db.execute(sql, [layer]))
    sizes = db.execute("SELECT domain, count(*) FROM documents GROUP BY domain")
    domains = {
        name: {"name": name, "documents": count, "unjudged": unjudged.get(name, 0), "queues": []}
        for name, count in sizes
    }
    for domain, name, total, suggested in db.execute(
        f"""SELECT domain, queue, count(*), sum(confidence < {store.NO_CONFIDENCE}) FROM items
        WHERE queue IS NOT NULL GROUP BY domain, queue ORDER BY 4 DESC, 3 DESC"""
    ):
        counts = {"total": total, "suggested": suggested, "done": done.get((domain, name), 0)}
        domains[domain]["queues"].append({"name": name, **counts})
    return {
        "domains": list(domains.values()),
        "disputed": db.execute("SELECT count(*) FROM items WHERE disputed").fetchone()[0],
    }
