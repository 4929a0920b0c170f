"""Two-player matches, their seats and their records."""
