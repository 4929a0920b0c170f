"""The site's pages: a package a subject, each with its blueprints and its folder of templates."""

from flask import Flask

from webapp.pages import matches, solver
from webapp.pages.games import review, showing
from webapp.pages.players import account, leaderboard, profile
from webapp.pages.solo import challenges, daily, hints, play


def init_app(app: Flask) -> None:
    for page in (
        account,
        challenges,
        daily,
        hints,
        leaderboard,
        matches,
        play,
        profile,
        review,
        showing,
        solver,
    ):
        app.register_blueprint(page.blueprint)
