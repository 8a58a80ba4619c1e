"""The heads that label words and choose frames."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wherewithal.lexicon.lexicon import WORD_CLASSES
from wherewithal.runtime.inputs import TAGS


def pool(values: Tensor, masks: Tensor) -> Tensor:
    """The mean of [n or 1, pieces, width] under each of [n, pieces]."""
    return (masks.unsqueeze(1) @ values).squeeze(1) / masks.sum(-1, keepdim=True)


class Tagger(nn.Module):
    """Every label of `TAGS`, for each piece."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.classes = nn.Embedding(WORD_CLASSES, width)
        nn.init.normal_(self.classes.weight, std=0.2)
        self.inner = nn.Linear(width, width)
        self.labels = nn.Linear(width, sum(map(len, TAGS.values())))

    def forward(self, hidden: Tensor, classes: Tensor) -> list[Tensor]:
        """Logits of [sentences, pieces, labels], one for each tag."""
        logits = self.labels(F.gelu(self.inner(hidden) + self.classes(classes)))
        return list(logits.split([len(labels) for labels in TAGS.values()], -1))


class FrameChooser(nn.Module):
    """Scores every frame for a trigger. Its own words count too, for units that no corpus shows."""

    def __init__(self, width: int, frames: int) -> None:
        super().__init__()
        self.inner = nn.Linear(width, width)
        self.lexical = nn.Parameter(torch.ones(1))
        self.frames = nn.Linear(width, frames, bias=False)

    def forward(self, hidden: Tensor, embedded: Tensor, triggers: Tensor) -> Tensor:
        """[triggers, frames] logits, before the lexicon's prior."""
        context = self.inner(pool(hidden, triggers))
        logits: Tensor = self.frames(context + self.lexical * 4 * pool(embedded, triggers))
        return logits
