"""Published results: entry files, leaderboard.json and the site."""
