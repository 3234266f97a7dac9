"""What a task is, what it is handed, and how tasks are found."""
