from wherewithal.evaluation.agreement import agreement
from wherewithal.evaluation.measures import f1, kappa, macro_f1
from wherewithal.training.examples import Example, LabelledObject


def test_kappa_of_a_worked_table():
    # P(A) = 35/50. P(E) = 25/50 * 30/50 + 25/50 * 20/50 = 0.5.
    pairs = [(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15
    assert kappa(pairs) == 40.0


def test_undefined_measures_are_none():
    assert kappa([(1, 1)] * 3) is None
    assert f1(set(), set()) is None


def test_macro_f1_weighs_labels_alike():
    # a: 2 * 3 / (3 + 4). b: 0.
    assert macro_f1([("a", "a")] * 3 + [("b", "a")]) == 42.9


def test_agreement_compares_only_sentences_that_both_labelled():
    def example(text, *mentions):
        objects = tuple(LabelledObject(span=span, use=use) for span, use in mentions)
        return Example(text=text, complete=frozenset(["objects"]), objects=objects)

    first = [example("cup on mat", ((0, 3), "used"), ((7, 10), "used")), example("no other")]
    figures = agreement(first, [example("cup on mat", ((0, 3), "none"))])
    assert figures["sentences labelled twice"] == 1
    assert figures["objects, F1"] == 66.7
    assert (figures["use, items"], figures["use, agreed"]) == (1, 0.0)
