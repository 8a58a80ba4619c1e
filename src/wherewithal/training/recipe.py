"""The settings of a training run."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """A run ends after `pieces` word pieces or after `minutes`, whichever comes first."""

    pieces: int = 6_000_000
    minutes: float | None = None
    # Each source's share of the sentences.
    mix: dict[str, float] = field(
        default_factory=lambda: {
            "full_text": 0.05,
            "exemplars": 0.15,
            "events": 0.18,
            "objects": 0.27,
            "instructions": 0.35,
        }
    )
    rate: float = 1.5e-4
    head_rate: float = 1.2e-3
    # The last share of the run, over which the rates fall to zero.
    cool_down: float = 0.8
    frozen_layers: int = 2
    batch_pieces: int = 320
    batches_per_step: int = 2
    seed: int = 1


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """The settings of a run on a user's own labels. See `tuning.py` for the default `epochs`."""

    epochs: float | None = None
    minutes: float | None = None
    hold_back: float = 0.2
    # How hard the model is held to its old answers on the rehearsed text. 0 lets it forget.
    rehearsal: float = 1.0
    rate: float = 6e-5
    head_rate: float = 4e-4
    cool_down: float = 0.8
    frozen_layers: int = 2
    seed: int = 1
