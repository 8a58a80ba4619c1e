"""A network to a model folder, and back."""

import io
import json
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from wherewithal.errors import ModelError
from wherewithal.runtime import inputs, manifest
from wherewithal.runtime.cues import CUES, likeness
from wherewithal.runtime.model import vocabulary
from wherewithal.training import quantise
from wherewithal.training.network.encoder import Shape
from wherewithal.training.network.network import Network
from wherewithal.training.resuming import tensors

# The weights at full precision. Reading does not need the file, and it is not shipped.
CHECKPOINT = "checkpoint.safetensors"

_AXES = {
    "embedded": {0: "sentences", 1: "pieces"},
    "classes": {0: "sentences", 1: "pieces"},
    "hidden": {0: "sentences", 1: "pieces"},
    "tags": {0: "sentences", 1: "pieces"},
    "boundaries": {2: "pieces"},
    "triggers": {0: "events", 1: "pieces"},
    "frames": {0: "events"},
    "roles": {0: "events", 1: "roles"},
    "logits": {0: "events"},
    "phrases": {1: "pieces"},
    **{name: {1: "objects"} for name in ("things", "cues", "fits", "suits")},
    "likeness": {1: "objects", 2: "pieces"},
    "wanted": {},
    **{name: {0: "events", 1: "roles"} for name in ("firsts", "lasts", "chances")},
}


def save(network: Network, folder: Path, about: Mapping[str, Any]) -> None:
    """The network is traced on the CPU, and is left where it was."""
    device = network.encoder.positions.device
    try:
        _save(network.cpu(), folder, about)
    finally:
        network.to(device)


def _save(network: Network, folder: Path, about: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_file(tensors(network), folder / CHECKPOINT)
    network.pieces.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    np.save(folder / "embeddings.npy", network.embeddings.rows)
    tables = json.dumps(network.lexicon.tables, separators=(",", ":"))
    (folder / "lexicon.json").write_text(tables, "utf-8")

    sentence = inputs.sentence("we left and went home".split(), network.pieces, network.lexicon)
    embedded = torch.from_numpy(network.embeddings.of([sentence.pieces]))
    hidden = embedded.clone()
    triggers = torch.from_numpy(sentence.mask([(1, 1), (3, 3)]))
    encoder = {"embedded": embedded, "classes": torch.tensor([sentence.classes])}
    frames = {"hidden": hidden, "embedded": embedded, "triggers": triggers}
    roles = {
        "hidden": hidden,
        "boundaries": torch.from_numpy(sentence.boundaries()[None]),
        "triggers": triggers,
        "frames": torch.tensor([0, 1]),
        "roles": torch.from_numpy(inputs.role_ids([0, 1], network.lexicon)),
    }
    _export(network, encoder, ["hidden", "tags"], folder / "encoder.onnx", int8=True)
    _export(network.frames, frames, ["logits"], folder / "frames.onnx")
    _export(network.roles, roles, ["firsts", "lasts", "chances"], folder / "roles.onnx")
    things = [network.knowledge.thing(label) for label in ("cup", "bed", "van")]
    matcher = {
        "hidden": hidden,
        "embedded": embedded,
        "phrases": triggers[:1],
        "things": torch.from_numpy(np.stack([each.vector for each in things])[None]),
        "cues": torch.zeros(1, len(things), len(CUES)),
        "likeness": torch.from_numpy(likeness(sentence, things, network.knowledge)[None]),
    }
    _export(network.matcher, matcher, ["wanted", "fits", "suits"], folder / "matcher.onnx")
    manifest.write(folder, {**about, "shape": asdict(network.shape)})


def load(folder: Path) -> tuple[Network, dict[str, Any]]:
    """A model to train further, and its manifest: from its checkpoint, or else its graphs.

    The `checkpoint.pt` of version 0.1 is a pickle, so it is never opened.
    """
    about = manifest.read(folder)
    network = Network(Shape(**about["shape"]), *vocabulary(folder))
    if (folder / CHECKPOINT).exists():
        try:
            network.load_state_dict(load_file(folder / CHECKPOINT))
        except (SafetensorError, RuntimeError) as error:
            raise ModelError(
                f"{folder / CHECKPOINT} is damaged. Delete it, to train from the int8 graphs."
            ) from error
        return network, about
    stored = {
        prefix + name: torch.tensor(tensor)
        for graph, prefix in zip(
            manifest.GRAPHS, ("", "frames.", "roles.", "matcher."), strict=True
        )
        for name, tensor in quantise.weights(onnx.load(folder / f"{graph}.onnx")).items()
    }
    network.load_state_dict({name: stored[name] for name in network.state_dict()})
    return network, about


def _export(
    module: nn.Module,
    samples: dict[str, Tensor],
    outputs: list[str],
    path: Path,
    *,
    int8: bool = False,
) -> None:
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but keeps an LSTM as one operator over any length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module,
            tuple(samples.values()),
            buffer,
            input_names=list(samples),
            output_names=outputs,
            dynamic_axes={name: _AXES[name] for name in [*samples, *outputs]},
            opset_version=17,
            do_constant_folding=False,  # Folding would lose the parameters' names.
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    quantise.shrink(model, int8=int8)
    onnx.save(model, path)
