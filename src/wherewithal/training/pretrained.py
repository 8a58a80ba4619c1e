"""A new network from a pretrained BERT encoder on the Hugging Face Hub or in a folder."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from wherewithal.errors import ModelError
from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.runtime.embeddings import Embeddings
from wherewithal.runtime.pieces import Pieces
from wherewithal.training.network.encoder import Shape
from wherewithal.training.network.network import Network

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]
_POSITIONS = 256
_LAYER_PARTS = {
    "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "attended": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}


def from_pretrained(name: str, lexicon: Lexicon, layers: int | None = None) -> Network:
    """Keeps the encoder's first `layers` layers, or all of them."""
    try:
        folder = Path(
            name if Path(name).is_dir() else snapshot_download(name, allow_patterns=_FILES)
        )
        config = json.loads((folder / "config.json").read_bytes())
        weights = load_file(folder / "model.safetensors")
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load the encoder {name}: {error}") from error
    if config.get("model_type") != "bert":
        raise ModelError(f"{name} is not a BERT encoder, such as intfloat/e5-small-v2.")
    weights = {key.removeprefix("bert."): value.float() for key, value in weights.items()}
    shape = Shape(
        layers=min(layers or config["num_hidden_layers"], config["num_hidden_layers"]),
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        inner=config["intermediate_size"],
        positions=_POSITIONS,
    )
    state = {
        "positions": weights["embeddings.position_embeddings.weight"][:_POSITIONS]
        + weights["embeddings.token_type_embeddings.weight"][0]
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
        for layer in range(shape.layers):
            for ours, theirs in _LAYER_PARTS.items():
                parts = [weights[f"encoder.layer.{layer}.{part}.{kind}"] for part in theirs]
                state[f"layers.{layer}.{ours}.{kind}"] = torch.cat(parts)
    network = Network(
        shape,
        Pieces(Tokenizer.from_file(str(folder / "tokenizer.json"))),
        Embeddings.quantise(weights["embeddings.word_embeddings.weight"].numpy()),
        lexicon,
    )
    network.encoder.load_state_dict(state)
    network.start_from_names()
    return network
