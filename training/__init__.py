"""The training loop, its recipes, experiments and the leaderboard."""
