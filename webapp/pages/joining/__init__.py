"""Ways in from another device: invitations, and links that sign a player in."""
