"""Section 6.1: random labels, and two questions to a language model that has not been trained."""

import random
from collections.abc import Sequence

import torch

from wherewithal.errors import InputError
from wherewithal.papers import hub
from wherewithal.results import Use
from wherewithal.runtime.inputs import USES
from wherewithal.training.examples import Example

_BATCH = 16
_LONGEST = 400


def random_uses(mentions: Sequence[Example], seed: int) -> list[Use]:
    return random.Random(seed).choices(USES, k=len(mentions))


def check(template: str) -> None:
    if "{premise}" not in template or "{hypothesis}" not in template:
        raise InputError(f"A template needs {{premise}} and {{hypothesis}}, unlike {template!r}.")


class Prompter:
    """A causal or a sequence-to-sequence model. It says yes where "Yes" is likelier than "No"."""

    def __init__(self, name: str) -> None:
        self._has_encoder = hub.is_sequence_to_sequence(name)
        kind = "AutoModelForSeq2SeqLM" if self._has_encoder else "AutoModelForCausalLM"
        self._tokenizer, self._model = hub.load(name, kind)
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        self._tokenizer.padding_side, self._tokenizer.truncation_side = "right", "left"
        # Models differ in which case they answer in. A causal one goes on after a space.
        space = "" if self._has_encoder else " "
        self._answers = [
            list({self._first_token(space + each) for each in (word, word.lower())})
            for word in ("Yes", "No")
        ]

    def uses(self, mentions: Sequence[Example], template: str) -> list[Use]:
        """The second question is put only where the first is answered no."""

        def asked(numbers: Sequence[int], claim: str) -> set[int]:
            prompts = {number: prompt(mentions[number], template, claim) for number in numbers}
            order = sorted(prompts, key=lambda number: len(prompts[number]))
            batches = (order[start : start + _BATCH] for start in range(0, len(order), _BATCH))
            return {
                number
                for batch in batches
                for number, yes in zip(
                    batch, self._agrees([prompts[i] for i in batch]), strict=True
                )
                if yes
            }

        everything = range(len(mentions))
        used = asked(everything, "has been used")
        later = asked([i for i in everything if i not in used], "will be used in the future")
        return [
            "used" if i in used else "anticipated" if i in later else "none" for i in everything
        ]

    def _first_token(self, word: str) -> int:
        return int(self._tokenizer(word, add_special_tokens=False).input_ids[0])

    @torch.inference_mode()
    def _agrees(self, prompts: list[str]) -> list[bool]:
        inputs = self._tokenizer(
            prompts,
            padding=True,
            truncation=True,
            max_length=_LONGEST,
            return_token_type_ids=False,
            return_tensors="pt",
        ).to(self._model.device)
        if self._has_encoder:
            start = self._model.config.decoder_start_token_id
            first = torch.full_like(inputs.input_ids[:, :1], start)
            logits = self._model(**inputs, decoder_input_ids=first).logits[:, 0]
        else:
            logits = hub.logits_at(self._model, inputs, (inputs.attention_mask.sum(1) - 1).tolist())
        yes, no = (logits[:, tokens].logsumexp(-1) for tokens in self._answers)
        return list((yes > no).tolist())


def prompt(mention: Example, template: str, claim: str) -> str:
    premise = " ".join(mention.text.split())
    premise += "" if premise.endswith((".", "!", "?")) else "."
    name = mention.text[slice(*mention.objects[0].span)]
    return template.replace("{hypothesis}", f"The {name} {claim}").replace("{premise}", premise)
