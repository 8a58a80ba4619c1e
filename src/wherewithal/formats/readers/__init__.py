"""One reader for each kind of input file. `formats.sources` chooses among them."""
