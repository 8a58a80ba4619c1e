"""Labelled records, and the models that the papers' methods load, at a few weights each."""

import json

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

OBJECTS = "cup bed sofa mug pan pot fork lamp rope van saw axe hat bag box pen".split()
VERBS = {"used": "used", "fetched": "anticipated", "dropped": "none"}
WORDS = [
    *"[PAD] [UNK] [CLS] [SEP] [MASK] kim lee the a . yes no couch slept on tea ##pot ##s".split(),
    *OBJECTS,
    *VERBS,
]
WORDNET = {
    "data.noun": "001 06 n 02 sofa 0 couch 0 002 @ 002 n 0000 ~ 003 n 0000 | a seat\n"
    "002 06 n 01 seat 0 000 | furniture\n"
    "003 06 n 07 divan 0 daybed 0 love_seat 0 settee 0 squab 0 bench 0 ottoman 0 000 | kinds\n"
    "004 15 n 01 town 0 001 @ 005 n 0000 | a place\n005 15 n 01 location 0 000 | a point\n",
    "index.noun": "sofa n 1 0 1 0 001\ntown n 1 0 1 0 004\n",
    "data.verb": "",
    "index.verb": "",
}


def span(text, words):
    return {"start": text.index(words), "end": text.index(words) + len(words)}


def write(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def use_records():
    """The verb alone decides the use, so that a model can get unseen objects right."""
    return [
        {"text": f"{name} {verb} the {thing} .", "object": thing, "use": use}
        for thing in OBJECTS
        for verb, use in VERBS.items()
        for name in ("kim", "lee")
    ]


def write_wordnet(folder):
    (folder / "wordnet").mkdir(parents=True)
    for name, content in WORDNET.items():
        (folder / "wordnet" / name).write_text(content)
    return folder


def write_model(folder, kind):
    """`kind` is "masked", "causal" or "translator"."""
    inner = Tokenizer(
        models.WordPiece({word: i for i, word in enumerate(WORDS)}, unk_token="[UNK]")
    )
    inner.normalizer, inner.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    inner.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "mask")}
    transformers.PreTrainedTokenizerFast(tokenizer_object=inner, **special).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"vocab_size": len(WORDS), "hidden_size": 32, "num_hidden_layers": 2}
    sizes |= {"num_attention_heads": 2, "pad_token_id": 0, "eos_token_id": 3}
    if kind == "masked":
        config = transformers.BertConfig(**sizes, intermediate_size=32, initializer_range=0.1)
        model = transformers.BertForMaskedLM(config)
    elif kind == "causal":
        config = transformers.GPT2Config(**sizes, bos_token_id=2, initializer_range=0.5)
        model = transformers.GPT2LMHeadModel(config)
    else:
        config = transformers.T5Config(
            **sizes, d_ff=32, d_kv=8, num_decoder_layers=2, decoder_start_token_id=0
        )
        model = transformers.T5ForConditionalGeneration(config)
    model.save_pretrained(folder)
    return str(folder)


def write_tagger(folder):
    import spacy

    tagger = spacy.blank("en")
    tagger.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "Lima"}])
    tagger.add_pipe("attribute_ruler").add(
        [[{"LOWER": "towns"}]], {"POS": "NOUN", "TAG": "NNS", "LEMMA": "town"}
    )
    tagger.to_disk(folder)
    return str(folder)
