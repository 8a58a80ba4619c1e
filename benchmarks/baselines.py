"""What the benchmarks compare with. Each function loads its model and returns the work to time."""

from collections.abc import Callable, Mapping, Sequence

import torch
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from wherewithal.training.corpora.framenet import FrameEntry
from wherewithal.training.examples import Example

BATCH = 8


def t5_stand_in(
    examples: Sequence[Example], frames: Mapping[str, FrameEntry]
) -> Callable[[], None]:
    """A stand-in for frame-semantic-transformer small: its shape, but not its weights.

    t5-small with five beams makes one pass for a sentence's triggers, then two for each event. Each
    batch must generate as many tokens as its right answers have on average. A real parser runs on
    to the longest answer of the batch, so this favours the baseline.
    """
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small").eval()
    triggers, choices, roles = [], [], []
    for example in examples:
        text = example.text
        triggers.append((f"TRIGGER: {text}", text + " *" * len(example.events)))
        for event in example.events:
            marked = f"{text[: event.trigger[0]]}* {text[event.trigger[0] :]}"
            choices.append((f"FRAME {event.frame}: {marked}", event.frame))
            answer = " | ".join(f"{name} = {text[a:b]}" for name, (a, b) in event.roles or ())
            names = " ".join(frames[event.frame].roles)
            roles.append((f"ARGS {event.frame} | {names}: {marked}", answer))

    @torch.inference_mode()
    def run() -> None:
        for tasks in (triggers, choices, roles):
            for start in range(0, len(tasks), BATCH):
                prompts, answers = zip(*tasks[start : start + BATCH], strict=True)
                length = sum(map(len, tokenizer(list(answers)).input_ids)) // len(answers)
                inputs = tokenizer(list(prompts), padding=True, return_tensors="pt")
                model.generate(**inputs, num_beams=5, min_new_tokens=length, max_new_tokens=length)

    return run


def roberta(texts: Sequence[str]) -> Callable[[], None]:
    """The encoder of Jiang and Riloff's model: one pass of 192 tokens for each mention."""
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    model = AutoModel.from_pretrained("FacebookAI/roberta-base", add_pooling_layer=False).eval()

    @torch.inference_mode()
    def run() -> None:
        for start in range(0, len(texts), BATCH):
            batch = list(texts[start : start + BATCH])
            options = {"padding": "max_length", "truncation": True, "max_length": 192}
            model(**tokenizer(batch, **options, return_tensors="pt"))

    return run
