"""Shichman et al. (2023), sections 3 to 5: which object does a masked language model choose?"""

MODEL = "distilbert/distilbert-base-uncased"
