"""Instructions against scenes, and what objects are for."""

# A detection with a lower score is passed over, unless the caller says otherwise.
MIN_SCORE = 0.25
