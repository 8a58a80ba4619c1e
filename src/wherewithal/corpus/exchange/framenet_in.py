"""Documents from FrameNet's full-text XML. FrameNet's span ends are inclusive."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree
from msgspec.structs import replace

from wherewithal.corpus.acquire import DOMAIN
from wherewithal.corpus.exchange import folders
from wherewithal.corpus.model import FORMAT_VERSION, Answer, Document, Item, Label, Role
from wherewithal.errors import InputError
from wherewithal.formats.readers.entry import MOST_BYTES
from wherewithal.text import Offsets

# Labels of the Sent layer. The second is this project's own: FrameNet marks only metaphor.
JUDGEMENTS = {"Metaphor": True, "Literal": False}
SUGGESTED = "AUTO"


def read(path: Path, root: Path | None, layer: str, unused: Counter[str]) -> Iterator[Document]:
    """A document's corpus names its domain. In a folder, FrameNet's other files are passed over."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It is past the limit of {MOST_BYTES:,} bytes.")
        with path.open("rb") as file:
            events = ElementTree.iterparse(file, ["start"])
            top = next(events)[1]
            if not top.tag.endswith("fullTextAnnotation"):
                if root:
                    return
                raise InputError(
                    "This is not FrameNet full text, whose root is fullTextAnnotation."
                )
            for _ in events:
                pass
        about = {
            document.get("ID"): (document.get("name") or path.stem, corpus.get("name") or DOMAIN)
            for corpus in top.iterfind("{*}header/{*}corpus")
            for document in corpus.iterfind("{*}document")
        }
        sentences = defaultdict(list)
        for sentence in top.iterfind("{*}sentence"):
            sentences[sentence.get("docID") if len(about) > 1 else next(iter(about), None)].append(
                sentence
            )
        for id, own in sentences.items():
            name, domain = about.get(id, (path.stem, DOMAIN))
            document = Document(FORMAT_VERSION, name, domain, str(path), "", [])
            _fill(document, own, layer, unused)
            yield document
    except (ParseError, ValueError, LookupError) as error:
        cause = error if isinstance(error, InputError) else f"Not valid full-text XML: {error!r}"
        raise InputError(f"{path}: {cause}") from None


def _fill(document: Document, sentences: list[Element], layer: str, unused: Counter[str]) -> None:
    parts, carried, base = [], [], 0
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=True):
        text = sentence.findtext("{*}text") or ""
        document.sentences.append(base)
        for annotation in sentence.iterfind("{*}annotationSet"):
            labels = list(_labels(annotation, base, len(text), unused))
            if "frameName" not in annotation.attrib:
                # A construction's layers have the names of a frame's, and must not pass for them.
                prefix = f"cxn {annotation.get('ID')} " if "cxnID" in annotation.attrib else ""
                carried += [replace(e, layer=prefix + e.layer) for e in labels if e.span]
            elif item := _item(annotation, labels, text, base, layer):
                document.items.append(item)
            else:
                unused["frames with no target"] += 1
        ends_paragraph = following is not None and following.get("paragNo") != sentence.get(
            "paragNo"
        )
        parts.append(text + sentence.get("gap", "\n\n" if ends_paragraph else "\n"))
        base += len(parts[-1])
    document.text, document.labels = "".join(parts), tuple(carried)


def _labels(annotation: Element, base: int, length: int, unused: Counter[str]) -> Iterator[Label]:
    for layer in annotation.iterfind("{*}layer"):
        for label in layer.iterfind("{*}label"):
            span = None
            if "start" in label.attrib and "end" in label.attrib:
                start, end = int(label.attrib["start"]), min(int(label.attrib["end"]) + 1, length)
                if not 0 <= start < end:
                    if layer.get("name") in ("Target", "FE"):
                        raise InputError(f"Set {annotation.get('ID')} has a span out of range.")
                    unused["labels outside their sentence"] += 1
                    continue
                span = (base + start, base + end)
            about = (label.get("itype"), int(layer.get("rank", 1)))
            yield Label(layer.attrib["name"], label.attrib["name"], span, *about)


def _item(
    annotation: Element, labels: list[Label], text: str, base: int, layer: str
) -> Item | None:
    runs: list[Offsets] = []
    roles, others, figurative = [], [], None
    for label in sorted(labels, key=lambda label: label.span or (0, 0)):
        if label.layer == "Target" and label.span:
            start, end = label.span
            if runs and not text[runs[-1][1] - base : start - base].strip():
                start, end = runs[-1][0], max(runs.pop()[1], end)
            runs.append((start, end))
        elif label.layer == "FE" and label.span:
            roles.append(Role(*label.span, label.name, label.rank))
        else:
            figurative = (
                JUDGEMENTS.get(label.name, figurative) if label.layer == "Sent" else figurative
            )
            others.append(label)
    if not runs:
        return None
    # The parts of a target of several words are kept as they were, for export.
    targets = [label for label in labels if label.layer == "Target" and label.span]
    status = annotation.get("status")
    answer = Answer(
        "accepted",
        roles=None if status == "UNANN" and not roles else tuple(sorted(roles)),
        particles=tuple(runs[1:]),
        figurative=figurative,
        labels=(*others, *(targets if len(targets) > len(runs) else ())),
    )
    by = None if status == SUGGESTED else layer
    item = folders.item("event", runs[0], annotation.attrib["frameName"], answer, by)
    item.lexical_unit = annotation.get("luName")
    return item
