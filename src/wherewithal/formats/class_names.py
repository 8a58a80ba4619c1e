"""Names for a detector's class ids."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

import yaml

from wherewithal import fields
from wherewithal.decoding import read_text
from wherewithal.errors import InputError

ClassNames = Mapping[int, str]

_CLASSES = """
    person bicycle car motorcycle airplane bus train truck boat traffic_light fire_hydrant
    stop_sign parking_meter bench bird cat dog horse sheep cow elephant bear zebra giraffe
    backpack umbrella handbag tie suitcase frisbee skis snowboard sports_ball kite baseball_bat
    baseball_glove skateboard surfboard tennis_racket bottle wine_glass cup fork knife spoon bowl
    banana apple sandwich orange broccoli carrot hot_dog pizza donut cake chair couch potted_plant
    bed dining_table toilet tv laptop mouse remote keyboard cell_phone microwave oven toaster sink
    refrigerator book clock vase scissors teddy_bear hair_drier toothbrush
"""
YOLO = dict(enumerate(name.replace("_", " ") for name in _CLASSES.split()))
_UNUSED_IDS = {66, 68, 69, 71, 12, 45, 83, 26, 29, 30}
COCO = dict(zip(sorted(set(range(1, 91)) - _UNUSED_IDS), YOLO.values(), strict=True))
_MOST_BYTES = 5_000_000


def class_names(source: str | os.PathLike[str]) -> ClassNames:
    """Takes "coco" (ids 1 to 90), "yolo" (0 to 79), or a file.

    A JSON or YAML file holds a list, a mapping from ids, or either under `names` or `categories`.
    Any other file has one name a line, from id 0.
    """
    if built_in := {"coco": COCO, "yolo": YOLO}.get(str(source).lower()):
        return built_in
    path = Path(source)
    text = read_text(path, _MOST_BYTES)
    if path.suffix.lower() not in (".json", ".yaml", ".yml"):
        names = [line.strip() for line in text.strip().splitlines()]
        if "" in names:
            raise InputError(f"{path}: a blank line leaves it unclear which id each name has.")
        return dict(enumerate(names))
    try:
        is_json = path.suffix.lower() == ".json"
        data = json.loads(text) if is_json else yaml.load(text, yaml.BaseLoader)
        own = fields.folded(data)
        data = own.get("names", own.get("categories", data))
        if not isinstance(data, Mapping):
            listed = enumerate(fields.listed(data, "names"))
            data = dict(
                (place, each) if isinstance(each, str) else (each["id"], each["name"])
                for place, each in listed
            )
        return {int(key): name for key, name in data.items()}
    except (ValueError, KeyError, TypeError, RecursionError, yaml.YAMLError):
        raise InputError(
            f"{path} is neither a list of class names nor a mapping from ids."
        ) from None
