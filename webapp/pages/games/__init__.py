"""Finished games: their boards and their reviews."""
