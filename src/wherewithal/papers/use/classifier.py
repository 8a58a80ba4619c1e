"""Section 5.1: a linear classifier over the mean of the object's last hidden vectors."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from wherewithal.papers import folders, hub
from wherewithal.papers.use import METHOD
from wherewithal.papers.use.additions import Case, case
from wherewithal.results import Use
from wherewithal.runtime.inputs import USES
from wherewithal.training.examples import Example
from wherewithal.training.network.heads import pool
from wherewithal.training.resuming import tensors

_HEAD = "head.safetensors"
_BATCH = 16


class Tokens(NamedTuple):
    ids: list[int]
    # The places of the object's tokens.
    places: list[int]


class UseClassifier(nn.Module):
    """`exemplars` gives a function frame's text, which is paired with each sentence."""

    def __init__(self, encoder: str, max_length: int, exemplars: Mapping[str, str]) -> None:
        super().__init__()
        self.tokenizer, self.encoder = hub.load(encoder, "AutoModel", use_safetensors=True)
        self.head = nn.Linear(self.encoder.config.hidden_size, len(USES)).to(self.encoder.device)
        self.max_length, self.exemplars = max_length, exemplars

    def tokens(self, case: Case) -> Tokens:
        """Only the exemplars are cut short. Of a sentence too long, the object's part is read."""
        options = {"max_length": self.max_length, "return_offsets_mapping": True}
        parts = self.tokenizer(
            case.text,
            truncation=True,
            return_overflowing_tokens=True,
            stride=self.max_length // 4,
            **options,
        ).encodings
        second = self.exemplars.get(case.frame or "")
        room = self.max_length - self.tokenizer.num_special_tokens_to_add(pair=True)
        if second and sum(each == 0 for each in parts[0].sequence_ids) < room:
            parts = self.tokenizer(case.text, second, truncation="only_second", **options).encodings
        start, end = case.span or (0, 0)
        found = [
            Tokens(
                part.ids,
                [
                    place
                    for place, (first, last) in enumerate(part.offsets)
                    if part.sequence_ids[place] == 0 and first < end and start < last
                ],
            )
            for part in parts
        ]
        ids, places = max(found, key=lambda each: len(each.places))
        # The paper's rule for an object that has vanished: the first token stands for it.
        return Tokens(ids, places or [0])

    def forward(self, batch: Sequence[Tokens]) -> Tensor:
        """[cases, uses] logits. A batch is padded only to its longest case."""
        ids = {"input_ids": [each.ids for each in batch]}
        inputs = self.tokenizer.pad(ids, padding_side="right", return_tensors="pt")
        hidden = self.encoder(**inputs.to(self.encoder.device)).last_hidden_state
        masks = hidden.new_zeros(hidden.shape[:2])
        for mask, each in zip(masks, batch, strict=True):
            mask[each.places] = 1
        logits: Tensor = self.head(pool(hidden, masks))
        return logits

    @torch.inference_mode()
    def uses(self, mentions: Sequence[Example]) -> list[Use]:
        self.eval()
        tokens = [self.tokens(case(each)) for each in mentions]
        order = sorted(range(len(tokens)), key=lambda number: len(tokens[number].ids))
        found: dict[int, int] = {}
        for start in range(0, len(order), _BATCH):
            numbers = order[start : start + _BATCH]
            labels = self([tokens[number] for number in numbers]).argmax(-1).tolist()
            found.update(zip(numbers, labels, strict=True))
        return [USES[found[number]] for number in range(len(tokens))]

    def save(self, folder: Path, about: Mapping[str, Any]) -> None:
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(tensors(self.head), folder / _HEAD)
        own = {"max_length": self.max_length, "exemplars": self.exemplars}
        folders.write(folder, METHOD, {**about, **own})

    @classmethod
    def load(cls, folder: Path) -> "UseClassifier":
        about = folders.read(folder)
        classifier = cls(str(folder), about["max_length"], about["exemplars"])
        classifier.head.load_state_dict(load_file(folder / _HEAD))
        return classifier
