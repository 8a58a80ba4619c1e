"""`wherewithal ground`, `functions` and `cloze`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wherewithal import fields
from wherewithal.cli import answering
from wherewithal.cli.answering import (
    FilesOption,
    JsonOption,
    LexiconOption,
    ModelOption,
    OutputOption,
)
from wherewithal.errors import InputError
from wherewithal.formats import display_grounding
from wherewithal.grounding import MIN_SCORE
from wherewithal.lexicon.jobs import jobs
from wherewithal.results import Cloze, Grounding, ObjectFunctions

if TYPE_CHECKING:
    from wherewithal.grounding.grounder import Grounder


def ground(
    instruction: Annotated[
        str | None, typer.Argument(help="The instruction. Or use --file or a pipe.")
    ] = None,
    objects: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="The scene, for records that have none.")
    ] = None,
    detections: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The scene as ROS 2, Ultralytics or COCO results."),
    ] = None,
    min_score: Annotated[
        float, typer.Option(min=0, help="Pass over detections with a lower score.")
    ] = MIN_SCORE,
    class_names: Annotated[
        str | None, typer.Option(metavar="coco|yolo|FILE", help="Names for class ids.")
    ] = None,
    image_id: Annotated[str | None, typer.Option(help="One image of COCO results.")] = None,
    files: FilesOption = None,
    as_json: JsonOption = False,
    destination: OutputOption = None,
    lexicon: LexiconOption = None,
    model: ModelOption = None,
) -> None:
    """Say which objects of a scene can do what an instruction calls for."""
    from wherewithal.formats import class_names as naming
    from wherewithal.formats.detections import read_detections
    from wherewithal.grounding.grounder import MAX_CHARACTERS

    if objects is not None and detections:
        raise InputError("Give --objects or --detections, not both.")
    names = naming.class_names(class_names) if class_names else None
    scene: list[Any] | None = None if objects is None else _split(objects)
    if detections:
        scene = read_detections(detections, names=names, image_id=image_id)
    if instruction is not None and scene is None:
        raise InputError("Give the scene with --objects a,b,c or --detections FILE.")
    grounder = _grounder(model, lexicon)

    def answer(item: Any) -> Grounding:
        own = fields.record(item, "instruction", MAX_CHARACTERS)
        seen = own.get("objects", scene)
        if "detections" in own:
            # A record must not be able to name a file.
            found = own["detections"]
            seen = read_detections(
                {"detections": fields.folded(found).get("detections", found)}, names=names
            )
        if seen is None:
            raise InputError('There is no scene. Give the record "objects", or use --objects.')
        return grounder.ground(own["instruction"], seen, id=own.get("id"), min_score=min_score)

    call = answering.Call(
        main="instruction",
        texts=[] if instruction is None else [instruction],
        files=files or [],
        as_json=as_json,
        destination=destination,
        others=[lexicon, detections, Path(class_names) if class_names else None],
    )
    answering.run(call, answering.one_by_one(answer), display_grounding.grounding)


def functions(
    objects: Annotated[
        list[str] | None, typer.Argument(help="Objects. Or use --file or a pipe.")
    ] = None,
    can: Annotated[
        str | None, typer.Option(metavar="JOB", help="List the objects that can do this, as `cut`.")
    ] = None,
    list_jobs: Annotated[bool, typer.Option("--jobs", help="List the jobs and stop.")] = False,
    files: FilesOption = None,
    as_json: JsonOption = False,
    destination: OutputOption = None,
    lexicon: LexiconOption = None,
    model: ModelOption = None,
) -> None:
    """Say what objects are for, or which objects can do a job."""
    from wherewithal.grounding.scene import MAX_LABEL_CHARACTERS

    if list_jobs:
        for job, own in jobs().items():
            print(f"{job}: {', '.join(map(display_grounding.function, own))}")
        return
    grounder = _grounder(model, lexicon)
    if can is not None:
        if objects or files:
            raise InputError("Give objects or --can, not both.")
        if not (objects := [each.object for each in grounder.objects_that_can(can)]):
            raise InputError(f"No object of the lexicon is listed for {can}.")

    def answer(item: Any) -> ObjectFunctions:
        own = fields.record(item, "object", MAX_LABEL_CHARACTERS)
        return grounder.functions(own["object"], id=own.get("id"))

    call = answering.Call(
        main="object",
        texts=objects or [],
        files=files or [],
        as_json=as_json,
        destination=destination,
        others=[lexicon],
    )
    answering.run(call, answering.one_by_one(answer), display_grounding.functions)


def cloze(
    sentence: Annotated[
        str | None, typer.Argument(help="A sentence with one [MASK]. Or use --file or a pipe.")
    ] = None,
    choices: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="The choices, for records that have none.")
    ] = None,
    files: FilesOption = None,
    as_json: JsonOption = False,
    destination: OutputOption = None,
    lexicon: LexiconOption = None,
    model: ModelOption = None,
) -> None:
    """Choose the object that best fills a sentence's blank."""
    from wherewithal.grounding.grounder import MAX_CHARACTERS

    grounder = _grounder(model, lexicon)

    def answer(item: Any) -> Cloze:
        own = fields.record(item, "text", MAX_CHARACTERS)
        # The paper's line is SENTENCE ||| choices ||| answer.
        text, *parts = own["text"].split("|||")
        listed = own.get("choices", _split(parts[0] if parts else choices or ""))
        return grounder.cloze(text, listed, id=own.get("id"))

    call = answering.Call(
        main="text",
        texts=[] if sentence is None else [sentence],
        files=files or [],
        as_json=as_json,
        destination=destination,
        others=[lexicon],
    )
    answering.run(call, answering.one_by_one(answer), display_grounding.cloze)


def _grounder(model: Path | None, lexicon: Path | None) -> "Grounder":
    from wherewithal.grounding.grounder import Grounder

    grounder = Grounder(model, lexicon=lexicon)
    grounder.load()
    return grounder


def _split(labels: str) -> list[str]:
    return [each.strip() for each in labels.replace(";", ",").split(",") if each.strip()]
