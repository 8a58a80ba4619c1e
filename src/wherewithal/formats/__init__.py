"""Files in and results out."""
