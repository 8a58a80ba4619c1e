"""Small corpora for the workbench's tests."""

import json

from conftest import run

from wherewithal.corpus import database, editing, store, views
from wherewithal.corpus.model import Answer, Role

NEWS = (
    "🚒 Mary ran to the <b>shed</b>\r\nand got a knife.\r\n\r\nThe man who left fell. Prices rose."
)
SPORT = "The striker ran into the box. She picked the ball up and cut the net with scissors."


def corpus(command, path, *arguments, status=0):
    done = run("corpus", command, path, *arguments)
    assert done.returncode == status, done.stderr
    return done


def figures(command, path, *arguments):
    return json.loads(corpus(command, path, "--json", *arguments).stdout)


def role(text, name, words):
    return Role(text.index(words), text.index(words) + len(words), name)


def accepted(text, figurative=None, **roles):
    own = sorted(role(text, name.rstrip("_"), words) for name, words in roles.items())
    return Answer("accepted", roles=tuple(own), figurative=figurative)


def find(db, text, word, label):
    """The id of an item in the document with this text."""
    (document,) = store.same_wording(db, text)
    where = "document = ? AND start = ? AND label = ?"
    (id,) = store.items(db, where, (document, text.index(word), label))
    return id


def answer(path, layer, *answers):
    """Saves each (text, word, label, answer) as the page would."""
    with database.opened(path) as db:
        for text, word, label, given in answers:
            id = find(db, text, word, label)
            editing.save(db, id, layer, given, views.version_of(db, id, layer))


def documents(path):
    with database.opened(path) as db:
        return [document for document, _ in store.documents(db)]


def answers(path, layer):
    return {
        (document.text[item.start : item.end], item.label): item.answers[layer]
        for document in documents(path)
        for item in document.items
        if layer in item.answers
    }
