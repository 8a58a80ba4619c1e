"""One writer for each kind of table file. `formats.output` chooses among them."""
