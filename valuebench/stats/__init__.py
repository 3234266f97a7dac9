"""Intervals, tests and reliability: numbers in, numbers out."""
