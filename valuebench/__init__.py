"""Measure the values of language models."""
