"""Frames with their roles and words, and objects with their functions."""
