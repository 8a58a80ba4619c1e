"""A BERT encoder over sentences of one length, so with no padding and no attention mask."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F


@dataclass(frozen=True, kw_only=True)
class Shape:
    layers: int
    width: int
    heads: int
    inner: int
    positions: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.head_width = shape.heads, shape.width // shape.heads
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)
        self.attended = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.up = nn.Linear(shape.width, shape.inner)
        self.down = nn.Linear(shape.inner, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, eps=1e-12)

    def forward(self, hidden: Tensor) -> Tensor:
        """[sentences, pieces, width], in and out."""
        packed = self.query_key_value(hidden).unflatten(-1, (3, self.heads, self.head_width))
        query, key, value = packed.permute(2, 0, 3, 1, 4).unbind(0)
        weights = (query @ key.transpose(-1, -2) * self.head_width**-0.5).softmax(-1)
        context = (weights @ value).transpose(1, 2).flatten(2)
        hidden = self.attention_norm(hidden + self.attended(context))
        return self.output_norm(hidden + self.down(F.gelu(self.up(hidden))))  # type: ignore[no-any-return]


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.zeros(shape.positions, shape.width))
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, embedded: Tensor) -> Tensor:
        """[sentences, pieces, width], in and out. The piece embeddings are kept apart."""
        hidden: Tensor = self.norm(embedded + self.positions[: embedded.shape[1]])
        for layer in self.layers:
            hidden = layer(hidden)
        return hidden
