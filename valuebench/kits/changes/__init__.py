"""The parts from which a task builds its comparison of two runs."""
