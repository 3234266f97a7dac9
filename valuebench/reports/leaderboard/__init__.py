"""Results are published as entry files, leaderboard.json and a site."""
