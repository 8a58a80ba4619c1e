"""HuRIC's spoken orders, with their frames and roles mapped to FrameNet 1.7 and the guideline."""

import xml.etree.ElementTree as ET
from collections.abc import Iterator, Mapping
from pathlib import Path

from wherewithal.text import Offsets
from wherewithal.training.corpora.framenet import FrameEntry
from wherewithal.training.examples import Example, LabelledEvent, Status

# The other subsets are kept for measuring.
SUBSETS = ("Robocup", "Rockin1")
_FRAMES = {"Taking": "Removing", "Releasing": "Placing"}


def orders(folder: Path, frames: Mapping[str, FrameEntry]) -> list[Example]:
    return [
        _example(command, frames)
        for subset in SUBSETS
        for path in sorted(folder.glob(f"**/{subset}/*.hrc"))
        for command in ET.parse(path).iter("command")
    ]


def _example(command: ET.Element, frames: Mapping[str, FrameEntry]) -> Example:
    text, places = "", {}
    for token in command.findall("tokens/token"):
        places[token.attrib["id"]] = (len(text), len(text) + len(token.attrib["surface"]))
        text += token.attrib["surface"] + " "

    def span(element: ET.Element) -> Offsets:
        own = [places[token.attrib["id"]] for token in element.iter("token")]
        return min(own)[0], max(own)[1]

    def roles(frame: ET.Element, name: str) -> Iterator[tuple[str, Offsets]]:
        for element in frame.iter("frameElement"):
            role, (start, end) = element.attrib["type"], span(element)
            if role == "Beneficiary" and not text.startswith("for ", start):
                role = "Goal"
            if role in frames[name].roles:
                yield role, (start, end)

    events = [
        LabelledEvent(
            trigger=span(unit),
            frame=name,
            roles=tuple(roles(frame, name)),
            status=Status(figurative=False),
        )
        for frame in command.iter("frame")
        if (name := _FRAMES.get(frame.attrib["name"], frame.attrib["name"])) in frames
        for unit in frame.findall("lexicalUnit")
    ]
    return Example(text=text.strip(), events=tuple(events))
