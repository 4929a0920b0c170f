"""The site: one blueprint a page, and what they share."""

from flask import Flask

from webapp.pages import (
    account,
    assets,
    challenges,
    daily,
    errors,
    games,
    health,
    hints,
    hotseat,
    leaderboard,
    limits,
    play,
    player,
    review,
    routing,
    security,
    solver,
    templating,
    visitor,
)


def init_app(app: Flask) -> None:
    for part in (routing, assets, limits, security, visitor, errors, templating):
        part.init_app(app)
    for page in (
        play,
        games,
        account,
        player,
        leaderboard,
        daily,
        challenges,
        hotseat,
        health,
        review,
        hints,
        solver,
    ):
        app.register_blueprint(page.blueprint)
