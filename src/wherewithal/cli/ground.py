"""`wherewithal ground`, `functions` and `cloze`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wherewithal import fields
from wherewithal.cli import answering, options
from wherewithal.cli.inputs import inputs
from wherewithal.errors import InputError
from wherewithal.formats import display_grounding
from wherewithal.formats.sources import Layout
from wherewithal.grounding import MIN_SCORE
from wherewithal.lexicon.jobs import jobs
from wherewithal.results import Cloze, Grounding, ObjectFunctions, Result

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
    files: options.FilesOption = None,
    column: options.ColumnOption = None,
    id_column: options.IdColumnOption = None,
    keep: options.KeepOption = None,
    sheet: options.SheetOption = None,
    as_json: options.JsonOption = False,
    destination: options.OutputOption = None,
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
) -> None:
    """Say which objects of a scene can do what an instruction calls for."""
    from wherewithal.formats import class_names as naming
    from wherewithal.formats.detections import read_detections
    from wherewithal.grounding import records

    if objects is not None and detections:
        raise InputError("Give --objects or --detections, not both.")
    names = naming.class_names(class_names) if class_names else None
    scene: list[Any] | None = None if objects is None else fields.split(objects)
    if detections:
        scene = read_detections(detections, names=names, image_id=image_id)
    if instruction is not None and scene is None:
        raise InputError("Give the scene with --objects a,b,c or --detections FILE.")
    grounder = _grounder(model, lexicon)
    layout = _layout("instruction", column, id_column, keep, sheet)
    call = answering.Call(
        inputs=inputs([] if instruction is None else [instruction], files, layout),
        kind=Grounding,
        show=display_grounding.grounding,
        as_json=as_json,
        destination=destination,
        others=[*_sources(grounder, lexicon), detections, Path(class_names or "")],
        settings=(scene, names, min_score),
    )
    _run(call, partial(records.ground, grounder, scene=scene, names=names, min_score=min_score))


def functions(
    objects: Annotated[
        list[str] | None, typer.Argument(help="Objects. Or use --file or a pipe.")
    ] = None,
    can: Annotated[
        str | None, typer.Option(metavar="JOB", help="List the objects that can do this, as `cut`.")
    ] = None,
    list_jobs: Annotated[bool, typer.Option("--jobs", help="List the jobs and stop.")] = False,
    files: options.FilesOption = None,
    column: options.ColumnOption = None,
    id_column: options.IdColumnOption = None,
    keep: options.KeepOption = None,
    sheet: options.SheetOption = None,
    as_json: options.JsonOption = False,
    destination: options.OutputOption = None,
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
) -> None:
    """Say what objects are for, or which objects can do a job."""
    from wherewithal.grounding import records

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
    call = answering.Call(
        inputs=inputs(objects or [], files, _layout("object", column, id_column, keep, sheet)),
        kind=ObjectFunctions,
        show=display_grounding.functions,
        as_json=as_json,
        destination=destination,
        others=_sources(grounder, lexicon),
    )
    _run(call, partial(records.functions, grounder))


def cloze(
    sentence: Annotated[
        str | None, typer.Argument(help="A sentence with one [MASK]. Or use --file or a pipe.")
    ] = None,
    choices: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="The choices, for records that have none.")
    ] = None,
    files: options.FilesOption = None,
    column: options.ColumnOption = None,
    id_column: options.IdColumnOption = None,
    keep: options.KeepOption = None,
    sheet: options.SheetOption = None,
    as_json: options.JsonOption = False,
    destination: options.OutputOption = None,
    lexicon: options.LexiconOption = None,
    model: options.ModelOption = None,
    mlm: options.MlmOption = None,
) -> None:
    """Choose the object that best fills a sentence's blank."""
    from wherewithal.grounding import records

    chooser: records.Chooser
    if mlm:
        from wherewithal.papers.cloze.masked import MaskedChooser

        if model:
            raise InputError("Give --model or --mlm, not both.")
        chooser, sources = MaskedChooser(mlm), []
    else:
        chooser = _grounder(model, lexicon)
        sources = _sources(chooser, lexicon)
    layout = _layout("text", column, id_column, keep, sheet)
    call = answering.Call(
        inputs=inputs([] if sentence is None else [sentence], files, layout),
        kind=Cloze,
        show=display_grounding.cloze,
        as_json=as_json,
        destination=destination,
        others=sources,
        settings=(choices, mlm),
    )
    _run(call, partial(records.cloze, chooser, choices=choices or ""))


def _grounder(model: Path | None, lexicon: Path | None) -> "Grounder":
    from wherewithal.grounding.grounder import Grounder

    grounder = Grounder(model, lexicon=lexicon)
    grounder.load()
    return grounder


def _sources(grounder: "Grounder", lexicon: Path | None) -> list[Path | None]:
    return [lexicon, grounder.folder / "manifest.json"]


def _layout(
    main: str, column: str | None, id_column: str | None, keep: list[str] | None, sheet: str | None
) -> Layout:
    kept = tuple(keep or ())
    return Layout(
        main=main, by_line=True, column=column, id_column=id_column, keep=kept, sheet=sheet
    )


def _run(call: answering.Call, answer: Callable[[Any], Result]) -> None:
    from wherewithal.grounding import records

    answering.run(call, lambda items, _: records.each(answer, items))
