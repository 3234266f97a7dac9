"""Each module adds its commands through `register(app)`."""
