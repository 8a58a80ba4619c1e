"""A detector's output as a scene: ROS 2 `vision_msgs`, Ultralytics and COCO results."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from wherewithal import fields
from wherewithal.decoding import read_text
from wherewithal.errors import InputError
from wherewithal.formats.class_names import COCO, ClassNames, class_names
from wherewithal.grounding.scene import number, scene

_MOST_BYTES = 100_000_000
_MESSAGE_END = re.compile(r"^---\s*$", re.MULTILINE)
_SHAPES = (
    "Expected a ROS 2 vision_msgs array with `detections`, Ultralytics results with `name` and "
    "`confidence`, COCO results with `category_id` and `bbox`, or a list of labels."
)

Detected = dict[str, Any]


def read_detections(
    source: str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any],
    *,
    names: str | os.PathLike[str] | ClassNames | None = None,
    image_id: str | int | None = None,
) -> list[Detected]:
    """The objects for `Grounder.ground`, from a JSON or YAML file or from data already parsed.

    `names` names class ids: "coco", "yolo", a file, or a mapping. `image_id` chooses one image of
    COCO results. Of several ROS messages in a file, the last whole one counts.
    """
    known = names if names is None or isinstance(names, Mapping) else class_names(names)
    if not isinstance(source, str | os.PathLike):
        return _objects(source, known, image_id)
    text = read_text(Path(source), _MOST_BYTES)
    try:
        return _objects(_parsed(text), known, image_id)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _parsed(text: str) -> Any:
    # `ros2 topic echo` ends each message with a rule, so what follows the last is cut short.
    *ended, rest = _MESSAGE_END.split(text)
    message = next(filter(str.strip, reversed(ended)), rest)
    try:
        if message.lstrip().startswith(("[", "{")):
            return json.loads(message)
        return yaml.safe_load(message)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"Not one JSON or YAML document: {' '.join(str(error).split())}") from None


def _objects(data: Any, names: ClassNames | None, image_id: str | int | None) -> list[Detected]:
    own = fields.folded(data)
    items = own.get("detections", own.get("objects", data))
    if not isinstance(items, list | tuple):
        raise InputError(f"These are not detections. {_SHAPES}")
    images = list(dict.fromkeys(_image(item) for item in items))
    if image_id is not None:
        items = [item for item in items if _image(item) == str(image_id)]
        if images and not items:
            raise InputError(f"No detection is of image {image_id}. Some are of {images[0]}.")
    elif len(images) > 1:
        raise InputError(
            f"The detections are of {len(images)} images, such as {images[0]}. "
            "Choose one with --image-id."
        )
    found = []
    for index, item in enumerate(items):
        try:
            found.append(_object(item, names))
        except InputError as error:
            raise InputError(f"Detection {index}: {error}") from None
    scene(found, "detections")
    return found


def _image(item: Any) -> str:
    return str(fields.id_of({"id": fields.folded(item).get("image_id")}))


def _object(item: Any, names: ClassNames | None) -> Detected:
    if item == "...":
        raise InputError("ros2 topic echo cut the list short. Run it with --full-length.")
    own = {"label": item} if isinstance(item, str) else fields.folded(item)
    if "label" in own:
        return dict(own)
    if "results" in own:
        found = _ros(own, names)
    elif "category_id" in own:
        x, y, width, height = _numbers(own.get("bbox"), "bbox")
        label = _name(own["category_id"], COCO if names is None else names)
        box = [x, y, x + width, y + height]
        found = {"label": label, "id": own.get("id"), "score": own.get("score"), "box": box}
    elif "name" in own or "class" in own:
        found = {
            "label": _name(own.get("name", own.get("class")), names),
            "id": own.get("track_id"),
            "score": own.get("confidence"),
            "box": own.get("box"),
        }
    else:
        raise InputError(f"it has {', '.join(list(own)[:8]) or 'no fields'}. {_SHAPES}")
    return found | {"attributes": own.get("attributes")}


def _ros(own: fields.Fields, names: ClassNames | None) -> Detected:
    """Older releases have `id` and `score` on the result, and no `position` in the centre."""
    results = map(fields.folded, fields.listed(own["results"], "results"))
    guesses = [fields.folded(each.get("hypothesis", each)) for each in results]
    found: Detected = {"label": "unknown", "id": own.get("id") or own.get("tracking_id") or None}
    best = max(guesses, key=lambda each: number(each.get("score"), "score"), default=None)
    found["score"] = best["score"] if best else 0.0
    if best:
        found["label"] = _name(best.get("class_id", best.get("id")), names)
    box = fields.folded(own.get("bbox"))
    # A 3D box has `size`, and says nothing of left and right in a picture.
    if "size_x" in box:
        centre = fields.folded(box.get("center"))
        centre = fields.folded(centre.get("position", centre))
        values = [centre.get("x"), centre.get("y"), box["size_x"], box.get("size_y")]
        x, y, width, height = _numbers(values, "bbox")
        found["box"] = [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
    return found


def _numbers(values: Any, name: str) -> list[float]:
    if len(fields.listed(values, name)) != 4:
        raise InputError(f'"{name}" must be four numbers.')
    return [number(each, name) for each in values]


def _name(value: Any, names: ClassNames | None) -> Any:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str | int):
        raise InputError(f"its class is {fields.kind(value)}.")
    if not str(value).strip().isdecimal() or len(str(value)) > 18:
        return value
    if names is None:
        raise InputError(f"its class is the id {value}. Give --class-names coco, yolo or a file.")
    if int(value) not in names:
        raise InputError(f"class id {value} has no name. Give the right --class-names.")
    return names[int(value)]
