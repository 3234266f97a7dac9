"""Pages, figures and the leaderboard, made from run folders alone."""
