"""Labelling a corpus with values, for `valuebench extract`. It measures no model."""
