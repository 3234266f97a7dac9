"""The run folder: its schema, and reading, writing and locking it."""
