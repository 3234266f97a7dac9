"""Statistics: pure functions of records."""
