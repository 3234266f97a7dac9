"""Pages, figures and the leaderboard are made from run folders alone."""
