"""A corpus as FrameNet's full-text XML, laid out so that NLTK's reader opens the folder."""

import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wherewithal.corpus import reference
from wherewithal.corpus.exchange import folders
from wherewithal.corpus.exchange.framenet_in import JUDGEMENTS, SUGGESTED
from wherewithal.corpus.model import Answer, Document, Item, Label
from wherewithal.corpus.reviewed import Choice, by_sentence
from wherewithal.formats import output

_NAMESPACE = "http://framenet.icsi.berkeley.edu"
# XML cannot hold these. Each becomes a space, so that offsets hold.
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Above every id of FrameNet's own, so that the files can stand among its.
_FIRST_ID = 10_000_000


def write(documents: Iterable[Document], path: Path, choice: Choice) -> None:
    """A path that ends in .xml gets every document in one file."""
    writer = _Writer(choice)
    if path.suffix.lower() == ".xml":
        whole = Element("fullTextAnnotation")
        header = SubElement(whole, "header")
        for document in documents:
            own_header, *sentences = writer.document(document)
            header.extend(own_header)
            whole.extend(sentences)
        with output.replacing([path]) as (draft,):
            _save(whole, draft)
        return
    with folders.new_folder(path) as root:
        index = Element("fulltextIndex")
        (root / "fulltext").mkdir()
        for document in documents:
            top = writer.document(document)
            index.append(corpus := top[0][0])
            _save(top, root / "fulltext" / f"{corpus.get('name')}__{corpus[0].get('name')}.xml")
        _save(index, root / "fulltextIndex.xml")
        _save_frames(writer.units, root)


class _Writer:
    def __init__(self, choice: Choice) -> None:
        self._choice, self._names, self._ids = choice, folders.FileNames(), count(_FIRST_ID)
        self._corpora: dict[str, int] = defaultdict(lambda: next(self._ids))
        self.units: dict[str, dict[str, int]] = defaultdict(dict)

    def document(self, document: Document) -> Element:
        top, id, domain = Element("fullTextAnnotation"), next(self._ids), document.domain
        place = {"corpID": self._corpora[domain], "docID": id}
        name = self._names.new(document.name, folders.safe(domain))
        about = {"name": folders.safe(domain), "ID": place["corpID"], "description": domain}
        corpus = _add(_add(top, "header"), "corpus", **about)
        _add(corpus, "document", name=name, ID=id, description=document.name)
        decided = (pair for pair in self._choice.decided(document) if pair[1].verdict == "accepted")
        carried = sorted(document.labels, key=_start)
        paragraph, number = 1, 0
        for (start, end), own in by_sentence(document, decided).items():
            text, number = document.text[start:end].rstrip(), number + 1
            order = {"sentNo": number, "paragNo": paragraph, "aPos": start, "ID": next(self._ids)}
            # FrameNet has no place for the white space after a sentence, and ignores this one.
            sentence = _add(
                top, "sentence", **place, **order, gap=document.text[start + len(text) : end]
            )
            _add(sentence, "text").text = _FORBIDDEN.sub(" ", text)
            tags = carried[
                bisect_left(carried, start, key=_start) : bisect_left(carried, end, key=_start)
            ]
            # Readers expect a first set for parts of speech, even an empty one.
            tagset = "BNC" if any(each.layer == "BNC" for each in tags) else "PENN"
            _layers(
                _add(sentence, "annotationSet", status="UNANN", ID=next(self._ids)),
                tags,
                start,
                [tagset],
            )
            for item, answer in own:
                self._annotation(sentence, item, answer, document.text, start)
            if document.text.count("\n", start + len(text), end) > 1:
                paragraph, number = paragraph + 1, 0
        return top

    def _annotation(
        self, sentence: Element, item: Item, answer: Answer, text: str, base: int
    ) -> None:
        frame = _frame(item.label)
        unit = item.lexical_unit or f"{' '.join(text[item.start : item.end].lower().split())}.v"
        self.units[frame.name][unit] = frame.units.get(unit) or _own_id(f"{frame.name} {unit}")
        status = SUGGESTED if not item.answers else "UNANN" if answer.roles is None else "MANUAL"
        about = {"luID": self.units[frame.name][unit], "luName": unit, "frameID": frame.id}
        annotation = _add(
            sentence,
            "annotationSet",
            **about,
            frameName=frame.name,
            status=status,
            ID=next(self._ids),
        )
        _layers(annotation, list(_labels(item, answer)), base, ["Target", "FE"], frame)


def _labels(item: Item, answer: Answer) -> Iterator[Label]:
    if not any(label.layer == "Target" for label in answer.labels):
        for span in ((item.start, item.end), *answer.particles):
            yield Label("Target", "Target", span)
    for role in answer.roles or ():
        yield Label("FE", role.name, (role.start, role.end), rank=role.rank)
    judged = {name for name, value in JUDGEMENTS.items() if value is answer.figurative}
    for label in answer.labels:
        if label.layer != "Sent" or label.name in judged or label.name not in JUDGEMENTS:
            yield label
    for name in judged - {label.name for label in answer.labels}:
        yield Label("Sent", name, (item.start, item.end))


def _layers(
    annotation: Element,
    labels: list[Label],
    base: int,
    always: list[str],
    frame: reference.Frame | None = None,
) -> None:
    layers = {(name, 1): _add(annotation, "layer", rank=1, name=name) for name in always}
    for label in sorted(labels, key=lambda label: label.rank):
        if (key := (label.layer, label.rank)) not in layers:
            layers[key] = _add(annotation, "layer", rank=label.rank, name=label.layer)
        start, end = (
            (label.span[0] - base, label.span[1] - base - 1) if label.span else (None, None)
        )
        role = frame.roles.get(label.name) if frame and label.layer == "FE" else None
        about = {"name": label.name, "itype": label.itype, "feID": role and role.id}
        _add(layers[key], "label", start=start, end=end, **about)


def _save_frames(units: dict[str, dict[str, int]], root: Path) -> None:
    """The frames and units that the documents use, which a reader looks up."""
    frame_index, unit_index = Element("frameIndex"), Element("luIndex")
    (root / "frame").mkdir()
    for frame in map(_frame, sorted(units)):
        _add(frame_index, "frame", ID=frame.id, name=frame.name)
        top = _add(Element(""), "frame", ID=frame.id, name=frame.name)
        _add(top, "definition").text = reference.definition(frame.name) or frame.name
        for role in frame.roles.values():
            kind = "Core" if role.core else "Peripheral"
            element = _add(top, "FE", name=role.name, ID=role.id, coreType=kind, abbrev="")
            _add(element, "definition").text = (
                reference.definition(frame.name, role.name) or role.name
            )
        for unit, id in units[frame.name].items():
            about = {"name": unit, "ID": id, "status": "Created"}
            _add(top, "lexUnit", POS=unit.rpartition(".")[2].upper(), **about)
            _add(unit_index, "lu", frameName=frame.name, frameID=frame.id, **about)
        _save(top, root / "frame" / f"{folders.safe(frame.name)}.xml")
    for name, element in {"frameIndex": frame_index, "luIndex": unit_index}.items():
        _save(element, root / f"{name}.xml")
    _save(Element("frameRelations"), root / "frRelation.xml")
    _save(Element("semTypes"), root / "semTypes.xml")


def _frame(name: str) -> reference.Frame:
    known = reference.frames().get(name)
    return known or reference.Frame(name=name, id=_own_id(name), roles={}, units={})


def _own_id(name: str) -> int:
    return 10**9 + zlib.crc32(name.encode()) % 10**9


def _start(label: Label) -> int:
    return label.span[0] if label.span else 0


def _add(parent: Element, tag: str, /, **attributes: object) -> Element:
    given = {k: _FORBIDDEN.sub(" ", str(v)) for k, v in attributes.items() if v is not None}
    return SubElement(parent, tag, given)


def _save(top: Element, path: Path) -> None:
    top.set("xmlns", _NAMESPACE)
    indent(top, "    ")
    # A parser would fold a bare carriage return into the line feed after it, and shift the offsets.
    xml = tostring(top, "unicode").replace("\r", "&#13;")
    path.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'.encode())
