"""Players: their names and browsers, their stats, and the leaderboard."""
