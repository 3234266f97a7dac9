"""A model writes material for a test, and a blind second call checks it."""
