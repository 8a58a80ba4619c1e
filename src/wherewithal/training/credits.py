"""Whose data a model learned from, for its manifest."""

from collections import Counter
from typing import Any

from wherewithal.training.datasets import Datasets

_FRAMENET = {"by": "Baker, Fillmore and the FrameNet annotators", "licence": "CC BY 3.0"}
_SENTENCE_SOURCES = {
    "framenet": {"name": "FrameNet 1.7", **_FRAMENET},
    "masc": {
        "name": "MASC",
        "by": "Ide and the American National Corpus",
        "licence": "free for any use",
    },
    "semcor": {"name": "SemCor", "by": "Princeton University", "licence": "SemCor licence"},
    "webtext": {"name": "NLTK's webtext", "by": "various authors", "licence": "none stated"},
}


def credits(data: Datasets) -> list[dict[str, Any]]:
    cited = Counter((each.reference or "").partition(":")[0] for each in data.own)
    return [
        {"name": "FrameNet 1.7 full text", **_FRAMENET, "sentences": len(data.full_text)},
        {"name": "FrameNet 1.7 exemplars", **_FRAMENET, "sentences": len(data.exemplars)},
        {
            "name": "HuRIC, Robocup and Rockin1 subsets",
            "by": "Bastianelli, Vanzo, Croce and others",
            "licence": "Apache-2.0",
            "sentences": len(data.huric),
        },
        {
            "name": "Model-written and model-labelled sentences",
            "by": "this project",
            "licence": "Apache-2.0",
            "sentences": cited[""],
        },
        {
            "name": "Model-written and model-labelled instructions",
            "by": "this project",
            "licence": "Apache-2.0",
            "sentences": sum(each.split == "train" for each in data.instructions),
        },
        *(
            source
            | {"name": f"Model-labelled sentences of {source['name']}", "sentences": cited[key]}
            for key, source in _SENTENCE_SOURCES.items()
        ),
        {
            "name": "WordNet 3.0 word lists",
            "by": "Princeton University",
            "licence": "WordNet licence",
            "sentences": 0,
        },
    ]
