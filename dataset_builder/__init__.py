"""Sources, pairing, filters and alignment labels, written out as a `datasets` folder."""
