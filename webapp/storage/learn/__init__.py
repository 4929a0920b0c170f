"""What a player has learnt."""
