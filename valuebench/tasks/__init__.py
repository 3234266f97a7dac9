"""The experiments, each in a folder of its own."""
