"""The settings of Jiang and Riloff's model. The defaults are those of their section 6."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A prefix goes before each sentence, for a translator that needs to be told its task."""

    encoder: str = "FacebookAI/roberta-base"
    max_length: int = 192
    batch_size: int = 8
    rate: float = 2e-5
    epochs: int = 15
    seed: int = 1
    synonyms: bool = False
    back_translation: bool = False
    exemplars: bool = False
    # A cut for small machines: train on only so many of the sentences that the additions make.
    most_added: int | None = None
    translator: str = "Helsinki-NLP/opus-mt-en-zh"
    back_translator: str = "Helsinki-NLP/opus-mt-zh-en"
    prefix: str = ""
    back_prefix: str = ""


# The trained rows of Tables 4 and 5, each with its additions.
VARIANTS = {
    "base": (),
    "synonyms": ("synonyms",),
    "back-translation": ("back_translation",),
    "synonyms+back-translation": ("synonyms", "back_translation"),
    "exemplars": ("exemplars",),
    "full": ("synonyms", "back_translation", "exemplars"),
}
# The paper's example in section 6.1.
TEMPLATE = 'Suppose {premise} Can we infer that "{hypothesis}"? Yes, or no?'
# The paper's second model, T0++, has 11 billion weights. This one is of its kind, but small.
PROMPTED = ("openai-community/gpt2", "google/flan-t5-base")


def row_name(settings: Settings) -> str:
    own = tuple(name for name in VARIANTS["full"] if getattr(settings, name))
    names = {additions: name for name, additions in VARIANTS.items()}
    return names.get(own) or "+".join(own).replace("_", "-")
