"""The whole network, with the vocabulary that it reads."""

import re
from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wherewithal.lexicon import objects
from wherewithal.lexicon.jobs import verb
from wherewithal.lexicon.lexicon import NEED_KINDS, Lexicon
from wherewithal.runtime.embeddings import Embeddings
from wherewithal.runtime.knowledge import Knowledge
from wherewithal.runtime.pieces import Pieces
from wherewithal.training.network.encoder import Encoder, Shape
from wherewithal.training.network.heads import FrameChooser, Tagger
from wherewithal.training.network.matcher import Matcher
from wherewithal.training.network.roles import ROLE_WIDTH, RoleDecoder


class Network(nn.Module):
    def __init__(
        self, shape: Shape, pieces: Pieces, embeddings: Embeddings, lexicon: Lexicon
    ) -> None:
        super().__init__()
        self.shape, self.pieces, self.embeddings, self.lexicon = shape, pieces, embeddings, lexicon
        self.encoder = Encoder(shape)
        self.tagger = Tagger(shape.width)
        self.frames = FrameChooser(shape.width, len(lexicon.frames))
        self.roles = RoleDecoder(shape.width, lexicon)
        self.matcher = Matcher(shape.width, lexicon)
        self.knowledge = Knowledge(objects.shipped(), pieces, embeddings, lexicon)

    def forward(self, embedded: Tensor, classes: Tensor) -> tuple[Tensor, Tensor]:
        """Each piece's hidden state, and the probabilities of its tags side by side."""
        hidden = self.encoder(embedded)
        return hidden, torch.cat([each.softmax(-1) for each in self.tagger(hidden, classes)], -1)

    @torch.no_grad()
    def start_from_names(self) -> None:
        """Start frames, roles and functions at the meaning of their words: most are rarely seen."""
        units = defaultdict(list)
        for unit, evoked in self.lexicon.tables["units"].items():
            for frame in evoked:
                units[frame].append(unit.rpartition(".")[0])
        frames = self._meanings(" ".join([name, *units[name]]) for name in self.lexicon.frames)
        self.frames.frames.weight.copy_(frames)
        self.roles.frames.weight.copy_(_reduced(frames))
        self.roles.by_name.weight.copy_(_reduced(self._meanings(self.roles.names)))
        functions = (
            f"{verb(function)} {self.lexicon.jobs[job]}"
            for function, job in self.lexicon.job_ids.items()
        )
        self.matcher.wanted.weight[len(NEED_KINDS) :] = self._meanings(functions)

    def _meanings(self, texts: Iterable[str]) -> Tensor:
        means = []
        for text in texts:
            ids = [
                i for word in re.findall("[a-z0-9]+", text.lower()) for i in self.pieces.of(word)
            ]
            means.append(torch.from_numpy(self.embeddings.of(ids)).mean(0))
        return F.normalize(torch.stack(means) - torch.stack(means).mean(0))


def _reduced(vectors: Tensor) -> Tensor:
    """The main components of the vectors, at the width and scale of a role's embedding."""
    main = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:ROLE_WIDTH].T
    return 2 * F.normalize(F.pad(main, (0, ROLE_WIDTH - main.shape[1])))
