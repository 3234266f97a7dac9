"""Settings, running tasks, and the run folder."""
