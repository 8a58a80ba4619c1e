"""Readers for public corpora, in the layout of an NLTK data folder."""
