"""What a user asks for: evaluate, sweep, judge again, import, rewrite and extract."""
