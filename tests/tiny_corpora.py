"""Corpora of a few sentences and an encoder of a few weights, in the real ones' formats."""

XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'
FRAMES = {
    "Self_motion": (["Self_mover", "Goal"], ["run.v", "walk.v"]),
    "Removing": (["Agent", "Theme"], ["take.v"]),
    "Sleep": (["Sleeper"], ["sleep.v"]),
}
LABELS = """\
labels: events objects
T Kim picked the cup up and ran to bed.
> picked ... up: Removing | Agent=Kim | Theme=the cup
> ran: Self_motion figurative future | Self_mover=Kim | Goal=to bed
* cup=anticipated!, bed=none
@semcor:br-x:1
> walked: Self_motion negated | Self_mover=Lee
labels:
@framenet:3
> [4:10]: Self_motion ordered
"""
# By their hashes, these fall in the training, calibration and development splits.
INSTRUCTIONS = """\
[a cup] , not {the bed} . :: named + cup - bed :: named + bed - cup
[a cup] and not {the bed} :: named + cup - bed :: named + bed - cup
[a cup] , not {the bed} :: named + cup - bed :: named + bed - cup
"""
WORDS = "kim lee ann picked the cup up and ran to bed walked slept took not . , a"


def sentence(number, text, trigger, roles, about=""):
    def label(name, words):
        start = text.index(words)
        return f'<label name="{name}" start="{start}" end="{start + len(words) - 1}"/>'

    fillers = "".join(label(*role) for role in roles.items()) + '<label name="Goal" itype="INI"/>'
    return (
        f'<sentence ID="{number}"><text>{text}</text><annotationSet {about}>'
        f'<layer rank="1" name="Target">{label("Target", trigger)}</layer>'
        f'<layer rank="1" name="FE">{fillers}</layer></annotationSet></sentence>'
    )


def write_corpora(folder):
    sleeping = 'frameName="Sleep" luName="sleep.v"'
    files = {
        "framenet_v17/fulltext/Train.xml": f"<fullTextAnnotation {XMLNS}>"
        + sentence(1, "Ann slept .", "slept", {"Sleeper": "Ann"}, sleeping)
        + "</fullTextAnnotation>",
        "framenet_v17/fulltext/KBEval__MIT.xml": f"<fullTextAnnotation {XMLNS}>"
        + sentence(2, "Kim walked and slept .", "slept", {"Sleeper": "Kim"}, sleeping)
        + "</fullTextAnnotation>",
        "framenet_v17/lu/lu1.xml": f'<lexUnit {XMLNS} name="walk.v" frame="Self_motion">'
        + sentence(3, "Ann walked to bed .", "walked", {"Self_mover": "Ann", "Goal": "to bed"})
        + sentence(4, "Kim walked and slept.", "walked", {"Self_mover": "Kim"})
        + "</lexUnit>",
        "wordnet/data.noun": "  1 licence\n001 06 n 01 cup 0\n002 23 n 01 cup 0\n",
        "wordnet/index.noun": "cup n 2 0 2 0 001 002\n",
        "wordnet/index.verb": "pick v 1\nrun v 1\nwalk v 1\nsleep v 1\n",
        "wordnet/verb.exc": "ran run\nslept sleep\n",
        "wordnet/noun.exc": "",
        "wordnet/adj.exc": "",
        "semcor/brown1/tagfiles/br-x.xml": '<c><s snum="1"><wf>Lee</wf><wf>not_walked</wf></s></c>',
        "masc_tagged/written/a.txt": "\nKim_NNP slept_VBD ._. \n",
        "webtext/a.txt": "Lee ran\n",
        "huric/en/Robocup/1.hrc": '<e><command><tokens><token id="1" surface="take"/>'
        '<token id="2" surface="it"/></tokens><frame name="Taking"><lexicalUnit><token id="1"/>'
        '</lexicalUnit><frameElement type="Theme"><token id="2"/></frameElement></frame>'
        "</command></e>",
    }
    files["artifact-functions/gold_annotations.tsv"] = "artifact\tframe\nsoup mug\tContaining\n"
    files["artifact-functions/cross_val/0/test.csv"] = "artifact,label\nsoup mug,1\n"
    files["huric/en/Simpleset/2.hrc"] = files["huric/en/Robocup/1.hrc"]
    for name, (roles, units) in FRAMES.items():
        files[f"framenet_v17/frame/{name}.xml"] = (
            f'<frame {XMLNS} name="{name}">'
            + "".join(f'<FE name="{role}" coreType="Core"/>' for role in roles)
            + "".join(f'<lexUnit name="{unit}"/>' for unit in units)
            + "</frame>"
        )
    for name, content in files.items():
        path = folder / "corpora" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)


def write_encoder(folder):
    import torch
    from tokenizers import BertWordPieceTokenizer
    from transformers import BertConfig, BertModel

    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = BertConfig(
        vocab_size=len(vocabulary), num_hidden_layers=2, initializer_range=0.2, **sizes
    )
    model = BertModel(config).eval()
    model.save_pretrained(folder)
    numbers = {word: number for number, word in enumerate(vocabulary)}
    BertWordPieceTokenizer(numbers).save(str(folder / "tokenizer.json"))
    return model
