"""Adding records to a corpus as documents."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wherewithal import fields
from wherewithal.corpus import store
from wherewithal.corpus.database import Connection, batches, transaction
from wherewithal.corpus.model import Document
from wherewithal.errors import InputError
from wherewithal.formats.readers.entry import Entry
from wherewithal.reading.records import MAX_CHARACTERS
from wherewithal.results import Failure
from wherewithal.text import without_surrogates

DOMAIN = "general"
_SECONDS_BETWEEN_SAVES = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Filing:
    """A row's kept column, if it has a value, is its domain. `wanted` judges a text."""

    domain: str = DOMAIN
    source: str | None = None
    wanted: Callable[[str], bool] | None = None


def add(
    db: Connection,
    entries: Iterable[tuple[str, Entry]],
    filing: Filing,
    failed: Callable[[str], object],
) -> Counter[str]:
    """Each entry comes with its file or address. Counts what became of them."""
    counts: Counter[str] = Counter()

    def screened(origin: str, entry: Entry) -> Document | None:
        try:
            document = _document(origin, entry, filing)
        except InputError as error:
            counts["failed"] += 1
            failed(f"{entry.where}: {error}" if entry.where else str(error))
            return None
        if not document.text.strip():
            counts["empty"] += 1
        elif filing.wanted and not filing.wanted(document.text):
            counts["without a motion word"] += 1
        else:
            return document
        return None

    for batch in batches((screened(*each) for each in entries), _SECONDS_BETWEEN_SAVES):
        with transaction(db):
            for document in filter(None, batch):
                is_new = not store.same_wording(db, document.text)
                counts["added" if is_new else "duplicate"] += 1
                if is_new:
                    store.insert_document(db, document)
    return counts


def checked_name(name: object, what: str) -> str:
    """A domain's or an annotator's name, with its white space evened out."""
    plain = without_surrogates(" ".join(str(name).split()))
    if not 0 < len(plain) <= 200 or not plain.isprintable():
        raise InputError(f"The name of {what} is 1 to 200 printable characters.")
    return plain


def _document(origin: str, entry: Entry, filing: Filing) -> Document:
    if isinstance(entry.item, Failure):
        raise InputError(entry.item.error)
    own = fields.record(entry.item, "text", MAX_CHARACTERS)
    cells = (cell for cell in entry.kept.values() if cell is not None and str(cell).strip())
    domain = checked_name(next(cells, filing.domain), "a domain")
    id = fields.id_of(own)
    name = entry.where if id is None else f"{origin}:{id}" if isinstance(id, int) else str(id)
    return store.new_document(name, domain, filing.source or origin, own["text"])
