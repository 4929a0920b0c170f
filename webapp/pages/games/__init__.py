"""Finished games: their boards and their reviews."""

from webapp.pages.games import review, showing

blueprints = (review.blueprint, showing.blueprint)
