"""One package per experiment."""
