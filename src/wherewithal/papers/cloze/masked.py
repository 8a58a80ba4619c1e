"""Section 4: a masked language model scores each choice, one piece at a time."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from wherewithal.errors import InputError, ModelError
from wherewithal.grounding.grounder import cloze_question
from wherewithal.papers import hub
from wherewithal.papers.cloze import MODEL
from wherewithal.results import Cloze, RecordId
from wherewithal.text import MASK

_BATCH = 32
# Pieces of context on each side of the blank. With a choice, they fit any model's 512.
_REACH = 150

# A sentence's pieces with one mask among them, and the mask's place.
_Row = tuple[tuple[int, ...], int]


class MaskedChooser:
    """`name` is a masked language model's folder, or its name on the Hugging Face Hub."""

    def __init__(self, name: str = MODEL) -> None:
        self._tokenizer, self._model = hub.load(name, "AutoModelForMaskedLM")
        if self._tokenizer.mask_token_id is None:
            raise ModelError(f"{name} has no mask token. Give a masked language model.")
        # The passes of the last sentence, as one sentence is often asked with other choices.
        self._last: tuple[str, dict[_Row, Tensor]] = ("", {})

    def cloze(self, text: str, choices: Sequence[str], *, id: RecordId = None) -> Cloze:
        """As `Grounder.cloze`. A choice's share goes by the exponential of its score."""
        labels, id = cloze_question(text, choices, id)
        scores = self.log_scores(text, labels)
        best = max(sorted(scores), key=lambda label: scores[label])
        weights = {label: math.exp(score - scores[best]) for label, score in scores.items()}
        total = sum(weights.values())
        shares = {label: round(each / total, 4) for label, each in weights.items()}
        return Cloze(id=id, choice=best, scores=shares)

    @torch.inference_mode()
    def log_scores(self, text: str, choices: Sequence[str]) -> dict[str, float]:
        """The mean log probability of a choice's pieces, each given the pieces before it."""
        steps = {choice: self._steps(text, choice) for choice in choices}
        last, known = self._last
        known = dict(known) if last == text and len(known) < 500 else {}
        new = list({row: 0 for own in steps.values() for row, _ in own if row not in known})
        for start in range(0, len(new), _BATCH):
            rows = new[start : start + _BATCH]
            ids = {"input_ids": [list(row) for row, _ in rows]}
            inputs = self._tokenizer.pad(ids, padding_side="right", return_tensors="pt")
            logits = hub.logits_at(self._model, inputs.to(self._model.device), [i for _, i in rows])
            known.update(zip(rows, logits.log_softmax(-1), strict=True))
        self._last = text, known
        return {
            choice: sum(float(known[row][piece]) for row, piece in own) / len(own)
            for choice, own in steps.items()
        }

    @torch.inference_mode()
    def vectors(self, terms: Sequence[str]) -> Tensor:
        """Each term alone, as the mean of the second-to-last layer over its whole input."""
        found = []
        for start in range(0, len(terms), _BATCH):
            batch = list(terms[start : start + _BATCH])
            inputs = self._tokenizer(batch, padding=True, return_tensors="pt").to(
                self._model.device
            )
            hidden = self._model.base_model(**inputs, output_hidden_states=True).hidden_states[-2]
            mask = inputs.attention_mask.unsqueeze(-1)
            found.append((hidden * mask).sum(1) / mask.sum(1))
        return torch.cat(found).cpu()

    def _steps(self, text: str, choice: str) -> list[tuple[_Row, int]]:
        """For each piece of the choice, the input that predicts it.

        The choice is tokenised in its place, since a space before it can change its pieces.
        """
        start = text.index(MASK)
        filled = text.replace(MASK, choice).encode(errors="replace").decode()
        encoding = self._tokenizer(filled, split_special_tokens=True).encodings[0]
        ids = encoding.ids
        own = [
            place
            for place, (first, last) in enumerate(encoding.offsets)
            if first < start + len(choice) and start < last
        ]
        if not own:
            raise InputError(f"The model has no pieces for the choice {choice!r}.")
        before, after = ids[: own[0]], ids[own[-1] + 1 :]
        before, after = before[:1] + before[1:][-_REACH:], after[:-1][:_REACH] + after[-1:]
        pieces = ids[own[0] : own[-1] + 1]
        return [
            (
                ((*before, *pieces[:i], self._tokenizer.mask_token_id, *after), len(before) + i),
                piece,
            )
            for i, piece in enumerate(pieces)
        ]
