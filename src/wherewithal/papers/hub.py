"""Pretrained models by name or folder, through transformers."""

from collections.abc import Sequence
from typing import Any

import transformers
from torch import Tensor

from wherewithal.errors import ModelError
from wherewithal.training.loop import best_device


def load(name: str, kind: str, **options: Any) -> tuple[Any, Any]:
    """A tokenizer and a model, on the GPU if there is one. `kind` names an `AutoModel` class."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model = _pretrained(name, kind, **options)
    return _pretrained(name, "AutoTokenizer"), model.float().to(best_device()).eval()


def is_sequence_to_sequence(name: str) -> bool:
    return bool(_pretrained(name, "AutoConfig").is_encoder_decoder)


def logits_at(model: Any, inputs: Any, places: Sequence[int]) -> Tensor:
    """[rows, vocabulary]. Scoring the vocabulary only at each row's one place saves much time."""

    def keep(_: object, given: tuple[Tensor, ...]) -> tuple[Tensor]:
        return (given[0][range(len(places)), list(places)].unsqueeze(1),)

    with model.get_output_embeddings().register_forward_pre_hook(keep):
        logits: Tensor = model(**inputs).logits
    # A model whose head does not call that layer has scored every place.
    return logits[:, 0] if logits.shape[1] == 1 else keep(None, (logits,))[0][:, 0]


def _pretrained(name: str, kind: str, **options: Any) -> Any:
    try:
        return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"Cannot load {name} with {kind}. Give a suitable model's folder, or its Hugging Face "
            f"name. The cause: {cause}"
        ) from error
