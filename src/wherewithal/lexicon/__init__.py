"""Frames, their roles and the words that evoke them."""
