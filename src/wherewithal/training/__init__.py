"""Corpora, labels and the code that makes a model. Needs the `train` extra."""
