"""A corpus in other formats: JSON Lines, brat stand-off and FrameNet full-text XML."""
