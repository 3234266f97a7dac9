"""What the tasks that score scales of keyed items have in common."""
