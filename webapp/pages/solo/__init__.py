"""One player against a hidden code: the path of a guess, and a module for each mode."""

from webapp.pages.solo import challenges, daily, hints, play

blueprints = (challenges.blueprint, daily.blueprint, hints.blueprint, play.blueprint)
