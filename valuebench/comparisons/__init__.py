"""Two runs or many: it asks each task, and words the finding."""
