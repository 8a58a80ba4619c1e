"""Back-translation through any pair of sequence-to-sequence models."""

from collections.abc import Callable, Sequence

import torch

from wherewithal.papers import hub
from wherewithal.papers.use.settings import Settings

_BATCH = 32
_LONGEST = 256


class BackTranslator:
    """Remembers its translations, since the runs of one table share most of them."""

    def __init__(self, settings: Settings, say: Callable[[str], object]) -> None:
        self._legs = [
            (settings.translator, settings.prefix),
            (settings.back_translator, settings.back_prefix),
        ]
        self._say = say
        self._known: dict[str, str] = {}

    def __call__(self, texts: Sequence[str]) -> list[str]:
        if new := sorted(set(texts) - self._known.keys(), key=lambda each: (len(each), each)):
            # Both load first, so that a wrong name costs no work.
            models = [hub.load(name, "AutoModelForSeq2SeqLM") for name, _ in self._legs]
            for start in range(0, len(new), _BATCH):
                if start % (10 * _BATCH) == 0:
                    self._say(f"Back-translating: {start:,} of {len(new):,} sentences.")
                batch = new[start : start + _BATCH]
                for (tokenizer, model), (_, prefix) in zip(models, self._legs, strict=True):
                    inputs = tokenizer(
                        [prefix + each for each in batch],
                        padding=True,
                        truncation=True,
                        max_length=_LONGEST,
                        return_tensors="pt",
                    ).to(model.device)
                    most = 2 * inputs.input_ids.shape[1]
                    with torch.inference_mode():
                        made = model.generate(**inputs, max_new_tokens=most, do_sample=False)
                    batch = tokenizer.batch_decode(made, skip_special_tokens=True)
                self._known.update(zip(new[start : start + _BATCH], batch, strict=True))
        return [self._known[each] for each in texts]
