"""The role decoder: given a trigger and its frame, each role chooses one span or none.

A span's score is start + end + a term for the pair that all roles share. The sum over all spans is
then two matrix products, and no [roles, pieces, pieces] array is ever made.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wherewithal.lexicon.lexicon import Lexicon
from wherewithal.training.network.heads import pool

_WIDTH = 192
_SPAN_WIDTH = 128
ROLE_WIDTH = 96
_REACH = 24
_CORE_RANKS = 4
# A role can have several spans: a relative pronoun and its antecedent, or a split phrase.
_SPANS_PER_ROLE = 3
_IMPOSSIBLE = -1e4


class Scores(NamedTuple):
    """log P(a role is pieces i to j) = start[i] + pair[i, j] + end[j] - total."""

    start: Tensor  # [events, roles, pieces]
    end: Tensor  # [events, roles, pieces]
    pair: Tensor  # [events, pieces, pieces]
    absent: Tensor  # [events, roles], already a log probability
    total: Tensor  # [events, roles]
    by_start: Tensor  # [events, roles, pieces], proportional to P(the role starts at i)


class RoleDecoder(nn.Module):
    name_of: Tensor
    rank_of: Tensor

    def __init__(self, width: int, lexicon: Lexicon) -> None:
        super().__init__()
        self.names = sorted({role for roles in lexicon.roles for role in roles})
        numbers = {name: number for number, name in enumerate(self.names)}
        names = [numbers[role] for roles in lexicon.roles for role in roles]
        ranks = [
            min(rank + 1, _CORE_RANKS) if rank < lexicon.tables["core"][frame] else 0
            for frame, roles in zip(lexicon.frames, lexicon.roles, strict=True)
            for rank in range(len(roles))
        ]
        self.register_buffer("name_of", torch.tensor(names), persistent=False)
        self.register_buffer("rank_of", torch.tensor(ranks), persistent=False)
        # Roles of one name share most of their vector, so that rare frames learn from common ones.
        self.by_name = nn.Embedding(len(self.names), ROLE_WIDTH)
        self.by_rank = nn.Embedding(_CORE_RANKS + 1, ROLE_WIDTH)
        self.by_role = nn.Embedding(len(names), ROLE_WIDTH)
        self.frames = nn.Embedding(len(lexicon.frames), ROLE_WIDTH)
        self.distance = nn.Embedding(2 * _REACH + 1, _WIDTH)
        for table, spread in ((self.by_rank, 0.1), (self.by_role, 0.01), (self.distance, 0.2)):
            nn.init.normal_(table.weight, std=spread)
        self.pieces = nn.Linear(width, 2 * _WIDTH)
        self.trigger = nn.Linear(width + ROLE_WIDTH, 2 * _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.context = nn.LSTM(_WIDTH, _WIDTH // 2, num_layers=2, bidirectional=True)
        self.edges = nn.Linear(_WIDTH, 2 * _SPAN_WIDTH)
        self.pairs = nn.Linear(_WIDTH, 64)
        self.queries = nn.Linear(ROLE_WIDTH, 2 * _SPAN_WIDTH + _WIDTH)

    def score(
        self,
        hidden: Tensor,
        sentences: Tensor,
        boundaries: Tensor,
        triggers: Tensor,
        frames: Tensor,
        roles: Tensor,
    ) -> Scores:
        """Event `e` stands in `hidden[sentences[e]]`. See `runtime.inputs` for the other arrays."""
        place = torch.arange(hidden.shape[1])
        distance = (place - triggers.argmax(-1, keepdim=True)) * (1 - triggers.long())
        own, key = self.pieces(hidden)[sentences].chunk(2, -1)
        about = torch.cat([pool(hidden[sentences], triggers), self.frames(frames)], -1)
        shift, query = self.trigger(about).unsqueeze(1).chunk(2, -1)
        mixed = own + shift + key * query + self.distance(distance.clamp(-_REACH, _REACH) + _REACH)
        mixed = self.norm(mixed)
        mixed = 0.5 * mixed + 2 * self.context(mixed.transpose(0, 1))[0].transpose(0, 1)

        starts, ends = F.gelu(self.edges(mixed)).transpose(1, 2).chunk(2, 1)
        vectors = self.by_name(self.name_of[roles]) + self.by_rank(self.rank_of[roles])
        queries = self.queries(vectors + self.by_role(roles))
        to_start, to_end, to_absent = queries.split([_SPAN_WIDTH, _SPAN_WIDTH, _WIDTH], -1)
        barred = (1 - boundaries[sentences]) * _IMPOSSIBLE
        start = 0.5 * to_start @ starts + barred[:, :1]
        end = 0.5 * to_end @ ends + barred[:, 1:]
        left, right = self.pairs(mixed).chunk(2, -1)
        pair = 0.25 * left @ right.transpose(1, 2) + (place[:, None] > place).float() * _IMPOSSIBLE
        # Most roles are absent from most events.
        absent = 7 + 0.5 * (to_absent @ pool(mixed, triggers).unsqueeze(-1)).squeeze(-1)

        top_start, top_end = start.amax(-1, keepdim=True), end.amax(-1, keepdim=True)
        top_pair = pair.amax((1, 2), keepdim=True)
        onward = _weight(end - top_end) @ _weight(pair - top_pair).transpose(1, 2)
        by_start = _weight(start - top_start) * onward
        present = by_start.sum(-1).log() + (top_start + top_end + top_pair).squeeze(-1)
        total = torch.stack([present, absent], -1).logsumexp(-1)
        return Scores(start, end, pair, absent - total, total, by_start)

    def forward(
        self, hidden: Tensor, boundaries: Tensor, triggers: Tensor, frames: Tensor, roles: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For one sentence, [events, roles, 3] each: first piece, last piece and probability."""
        scores = self.score(hidden, torch.zeros_like(frames), boundaries, triggers, frames, roles)
        first = scores.by_start.topk(_SPANS_PER_ROLE).indices
        chosen = (first.unsqueeze(-1) == torch.arange(hidden.shape[1])).float()
        best, last = (chosen @ scores.pair.unsqueeze(1) + scores.end.unsqueeze(2)).max(-1)
        return first, last, (scores.start.gather(-1, first) + best - scores.total[..., None]).exp()


def _weight(logits: Tensor) -> Tensor:
    """The floor keeps products of three weights clear of zero and of slow subnormal numbers."""
    return logits.clamp(min=-28).exp()
