"""Scores objects against a need.

An object's logit is a weighted sum of a few terms that a person can follow: whether it has the job
that is needed, how its name stands to the phrase, and how well the network finds that it suits.
Named, described and functional needs each have their own weights.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wherewithal.lexicon.lexicon import NEED_KINDS, Lexicon
from wherewithal.runtime.cues import CUES, WORD_LISTS
from wherewithal.training.network.heads import pool
from wherewithal.training.noise import dropout

_WIDTH = 256
_DROPOUT = 0.15
_OWN_TERMS = 5


class Terms(NamedTuple):
    """`wanted` is logits over NEED_KINDS and then the functions."""

    wanted: Tensor  # [needs, kinds + functions]
    kinds: Tensor  # [needs, kinds + 1]
    suits: Tensor  # [needs, objects]
    values: Tensor  # [needs, objects, terms]


class Matcher(nn.Module):
    job_of: Tensor

    def __init__(self, width: int, lexicon: Lexicon) -> None:
        super().__init__()
        jobs = torch.tensor(list(lexicon.job_ids.values()))
        self.register_buffer("job_of", jobs, persistent=False)
        self.context = nn.Linear(3 * width, width)
        self.wanted = nn.Linear(width, len(NEED_KINDS) + len(jobs))
        self.need = nn.Linear(width, _WIDTH)
        self.need_jobs = nn.Linear(len(jobs), _WIDTH, bias=False)
        self.thing = nn.Linear(2 * width + len(lexicon.jobs), 2 * _WIDTH)
        self.thing_out = nn.Linear(2 * _WIDTH, _WIDTH)
        self.heed = nn.Linear(2 * width + 1, 64)
        self.heed_out = nn.Linear(64, 2 * WORD_LISTS)
        weights = torch.zeros(len(NEED_KINDS) + 1, _OWN_TERMS + len(CUES))
        weights[:, :3] = torch.tensor([-3.0, 0.5, 1.0])
        weights[-1, 3] = weights[0, _OWN_TERMS] = weights[0, _OWN_TERMS + 1] = 4
        self.weights = nn.Parameter(weights)

    def terms(
        self,
        hidden: Tensor,
        embedded: Tensor,
        phrases: Tensor,
        things: Tensor,
        cues: Tensor,
        likeness: Tensor,
    ) -> Terms:
        """`things` is [needs or 1, objects, 2 * width + jobs]: name, description and jobs."""
        everywhere = torch.ones_like(phrases)
        parts = [pool(hidden, phrases), pool(hidden, everywhere), 8 * pool(embedded, everywhere)]
        context = self.context(dropout(torch.cat(parts, -1), _DROPOUT, self.training))
        context = context + 8 * pool(embedded, phrases)
        wanted = self.wanted(context)
        chances = wanted.detach().softmax(-1)
        kinds, functions = chances[:, : len(NEED_KINDS)], chances[:, len(NEED_KINDS) :]
        kinds = torch.cat([kinds, functions.sum(-1, keepdim=True)], -1)

        need = self.need(context) + 4 * self.need_jobs(functions)
        thing = F.gelu(self.thing(dropout(6 * things, _DROPOUT, self.training)))
        suits = (self.thing_out(thing) @ need.unsqueeze(-1)).squeeze(-1) / 8
        # Each word says how much its likeness to an object's words counts, for it or against.
        about_word = torch.cat([hidden, 8 * embedded, phrases.unsqueeze(-1)], -1)
        heed = 0.5 + 2 * self.heed_out(F.gelu(self.heed(about_word)))
        close = (likeness - 0.2).relu()
        echoes = (torch.cat([close, close * close], -1) * heed.unsqueeze(1)).sum((2, 3))
        can = things[..., 2 * hidden.shape[-1] :].index_select(-1, self.job_of)
        has_job = (can @ functions.unsqueeze(-1)).squeeze(-1)
        own = [torch.ones_like(suits), suits, echoes, has_job, (1 + 50 * has_job).log() / 2]
        return Terms(wanted, kinds, suits + echoes - 2, torch.cat([torch.stack(own, -1), cues], -1))

    def logits(self, kinds: Tensor, values: Tensor) -> Tensor:
        return (values * (kinds @ self.weights).unsqueeze(1)).sum(-1)

    def forward(
        self,
        hidden: Tensor,
        embedded: Tensor,
        phrases: Tensor,
        things: Tensor,
        cues: Tensor,
        likeness: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """What each need wants, as probabilities; each object's logit; and how well it suits."""
        terms = self.terms(hidden, embedded, phrases, things, cues, likeness)
        return terms.wanted.softmax(-1), self.logits(terms.kinds, terms.values), terms.suits
