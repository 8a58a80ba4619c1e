"""Wherewithal inside spaCy, pandas, Polars and Ray."""
