"""The three papers' own methods, to run beside the shipped model. Needs the `train` extra."""
