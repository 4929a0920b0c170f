"""Players, their browsers, and their places on the leaderboard."""
