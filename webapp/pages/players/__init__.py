"""Players: their names and browsers, their stats, and the leaderboard."""

from webapp.pages.players import account, leaderboard, profile

blueprints = (account.blueprint, leaderboard.blueprint, profile.blueprint)
