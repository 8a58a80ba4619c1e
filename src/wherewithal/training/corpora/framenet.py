"""FrameNet 1.7: its frames, its full-text documents and its exemplar sentences."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path

from wherewithal.text import Offsets
from wherewithal.training.examples import Example, LabelledEvent, Status

_NS = "{http://framenet.icsi.berkeley.edu}"

# The usual split of Swayamdipta et al. (2017).
DEV_DOCUMENTS = frozenset(
    """
    ANC__110CYL072 KBEval__MIT LUCorpus-v0.3__20000415_apw_eng-NEW
    LUCorpus-v0.3__ENRON-pearson-email-25jul02 Miscellaneous__Hijack
    NTI__NorthKorea_NuclearOverview NTI__WMDNews_062606 PropBank__TicketSplitting
    """.split()
)
TEST_DOCUMENTS = frozenset(
    """
    ANC__110CYL067 ANC__110CYL069 ANC__112C-L013 ANC__IntroHongKong ANC__StephanopoulosCrimes
    ANC__WhereToHongKong KBEval__atm KBEval__Brandeis KBEval__cycorp KBEval__parc KBEval__Stanford
    KBEval__utd-icsi LUCorpus-v0.3__20000410_nyt-NEW LUCorpus-v0.3__AFGP-2002-602187-Trans
    LUCorpus-v0.3__enron-thread-159550 LUCorpus-v0.3__IZ-060316-01-Trans-1 LUCorpus-v0.3__SNO-525
    LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW Miscellaneous__Hound-Ch14
    Miscellaneous__SadatAssassination NTI__NorthKorea_Introduction NTI__Syria_NuclearOverview
    PropBank__AetnaLifeAndCasualty
    """.split()
)


@dataclass(frozen=True, slots=True)
class FrameEntry:
    """A frame as FrameNet defines it. `roles` lists the `core` ones first."""

    name: str
    roles: tuple[str, ...]
    core: int
    lexical_units: tuple[str, ...]


def frames(folder: Path) -> dict[str, FrameEntry]:
    entries = {}
    for path in sorted(folder.glob("frame/*.xml")):
        root = ET.parse(path).getroot()
        is_core = {
            role.attrib["name"]: role.attrib["coreType"].startswith("Core")
            for role in root.findall(_NS + "FE")
        }
        entries[root.attrib["name"]] = FrameEntry(
            name=root.attrib["name"],
            roles=tuple(sorted(is_core, key=lambda role: not is_core[role])),
            core=sum(is_core.values()),
            lexical_units=tuple(unit.attrib["name"] for unit in root.findall(_NS + "lexUnit")),
        )
    return entries


def documents(folder: Path) -> dict[str, list[Example]]:
    """Full-text sentences by document. One without a frame was never annotated."""
    return {
        path.stem: [
            _example(sentence, {}, full_text=True)
            for sentence in ET.parse(path).getroot().findall(_NS + "sentence")
        ]
        for path in sorted(folder.glob("fulltext/*.xml"))
    }


def exemplars(folder: Path) -> list[Example]:
    """Sentences that show one lexical unit each. They repeat the full-text sentences."""
    found = []
    for path in sorted(folder.glob("lu/*.xml")):
        root = ET.parse(path).getroot()
        unit = {"frameName": root.attrib["frame"], "luName": root.attrib["name"]}
        for sentence in root.iter(_NS + "sentence"):
            example = _example(sentence, unit, full_text=False)
            if example.events:
                found.append(example)
    return found


def _example(sentence: ET.Element, unit: dict[str, str], *, full_text: bool) -> Example:
    text = sentence.findtext(_NS + "text") or ""
    events: dict[int, LabelledEvent] = {}
    for annotation in sentence.findall(_NS + "annotationSet"):
        if event := _event(annotation, unit | annotation.attrib, text):
            events.setdefault(event.trigger[0], event)
    return Example(
        text=text,
        reference=f"framenet:{sentence.attrib['ID']}",
        complete=frozenset(["frames"] if full_text and events else []),
        events=tuple(events[start] for start in sorted(events)),
    )


def _event(annotation: ET.Element, about: dict[str, str], text: str) -> LabelledEvent | None:
    runs: list[Offsets] = []
    for _, (start, end) in _labels(annotation, "Target"):
        if runs and not text[runs[-1][1] : start].strip():
            runs[-1] = (runs[-1][0], max(runs[-1][1], end))
        else:
            runs.append((start, end))
    if not runs or "frameName" not in about:
        return None
    metaphor = any(label.get("name") == "Metaphor" for label in annotation.iter(_NS + "label"))
    return LabelledEvent(
        trigger=runs[0],
        particle=runs[1] if len(runs) > 1 else None,
        frame=about["frameName"],
        part_of_speech=about["luName"].rpartition(".")[2],
        roles=None if about.get("status") == "UNANN" else tuple(_labels(annotation, "FE")),
        # A missing Metaphor label does not mean literal.
        status=Status(figurative=True if metaphor else None),
    )


def _labels(annotation: ET.Element, name: str) -> list[tuple[str, Offsets]]:
    """A layer's labels that have a span, in text order. FrameNet's ends are inclusive."""
    found = [
        (label.attrib["name"], (int(label.attrib["start"]), int(label.attrib["end"]) + 1))
        for layer in annotation.findall(_NS + "layer")
        if layer.get("name") == name and layer.get("rank", "1") == "1"
        for label in layer.findall(_NS + "label")
        if "start" in label.attrib and "end" in label.attrib
    ]
    return sorted(found, key=lambda label: label[1])
