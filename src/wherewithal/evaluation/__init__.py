"""Scores, counts and agreement."""
