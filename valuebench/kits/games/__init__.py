"""What the dictator, ultimatum and donor games share. It is no task itself."""
