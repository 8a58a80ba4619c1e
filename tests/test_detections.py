import json

import pytest
import yaml
from conftest import run
from hypothesis import given
from hypothesis import strategies as st

from wherewithal import InputError, read_detections

SIZE = {"size_x": 20.0, "size_y": 40.0}
ROS = {
    "header": {"frame_id": "camera"},
    "detections": [
        {
            "results": [
                {"hypothesis": {"class_id": "vase", "score": 0.1}},
                {"hypothesis": {"class_id": "cup", "score": 0.9}},
            ],
            "bbox": {"center": {"position": {"x": 20.0, "y": 40.0}, "theta": 0.0}, **SIZE},
            "id": "7",
        }
    ],
}
OLD_ROS = {
    "detections": [
        {"results": [{"id": 41, "score": 0.9}], "bbox": {"center": {"x": 20, "y": 40}, **SIZE}}
    ]
}
CORNERS = {"x1": 10, "y1": 20, "x2": 30, "y2": 60}
ULTRALYTICS = [{"name": "cup", "class": 41, "confidence": 0.9, "box": CORNERS, "track_id": 7}]
COCO = [{"image_id": 1, "category_id": 47, "bbox": [10, 20, 20, 40], "score": 0.9}]


def cup(id=None, box=(10, 20, 30, 60)):
    box = box if isinstance(box, dict) else list(box)
    return [{"label": "cup", "id": id, "score": 0.9, "box": box, "attributes": None}]


def test_each_detectors_shape():
    assert read_detections(ROS) == cup("7")
    assert read_detections(OLD_ROS, names="yolo") == cup()
    assert read_detections(ULTRALYTICS) == cup(7, CORNERS)
    assert read_detections(COCO) == cup()
    assert read_detections([]) == read_detections({"detections": []}) == []


def test_of_an_echo_the_last_whole_message_counts(tmp_path):
    messages = [yaml.safe_dump({"detections": []}), yaml.safe_dump(ROS), "header:\n  sta"]
    (tmp_path / "echo.yaml").write_bytes(
        "---\n".join(messages).replace("\n", "\r\n").encode("utf-16")
    )
    assert read_detections(tmp_path / "echo.yaml") == cup("7")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("names.txt", "pen\r\nmop\r\n\r\n"),
        ("data.yaml", "path: here\nnames:\n  0: pen\n  1: mop"),
        ("names.json", '["pen", "mop"]'),
        ("instances.json", '{"categories": [{"id": 1, "name": "mop"}]}'),
    ],
)
def test_class_names_from_a_file(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_detections([{"class": 1}], names=tmp_path / name)[0]["label"] == "mop"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"boxes": []}, "not detections"),
        ([{"cls": 1, "conf": 0.5}], "Detection 0: it has cls, conf"),
        (OLD_ROS, "Give --class-names"),
        ([COCO[0] | {"category_id": 12}], "class id 12 has no name"),
        ([*COCO, COCO[0] | {"image_id": 2}], "of 2 images"),
        ([COCO[0] | {"score": "high"}], '"score" must be a finite number'),
        ({"detections": ["..."]}, "--full-length"),
    ],
)
def test_another_shape_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_detections(data)


KEYS = """detections results hypothesis class_id score id bbox center size_x name box category_id
label attributes"""
ANYTHING = st.recursive(
    st.none() | st.floats() | st.integers() | st.sampled_from(["cup", "3", ""]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
)


@given(st.lists(ANYTHING, max_size=2))
def test_any_json_is_a_scene_or_an_input_error(data):
    try:
        found = read_detections(data)
    except InputError:
        return
    assert all(isinstance(each["label"], str) for each in found)


def test_the_command_applies_the_minimum_score_and_keeps_indexes(tmp_path):
    faint = COCO[0] | {"score": 0.4}
    (tmp_path / "seen.json").write_text(json.dumps([faint, *COCO, faint | {"image_id": 2}]))
    call = ["ground", "--json", "Bring the cup.", "--detections", tmp_path / "seen.json"]
    (result,) = run(*call, "--image-id", "1", "--min-score", "0.5").records
    assert [(each["label"], each["index"]) for each in result["needs"][0]["matches"]] == [
        ("cup", 1)
    ]
    assert run(*call).returncode == 2
