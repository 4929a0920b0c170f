"""Putting right a game whose rows were entered by hand."""

from dataclasses import replace

from webapp.rules import Feedback, Game


def with_reply(game: Game, number: int, reply: Feedback) -> Game:
    """Later rows stay, since their replies still hold, unless this one now solves the code."""
    game = game.correct(number, reply)
    rows = number if reply.black == game.rules.pegs else len(game.by_hand)
    return replace(game, guesses=game.guesses[:rows], by_hand=game.by_hand[:rows])


def with_right_replies(game: Game) -> Game:
    while game.mistakes:
        game = with_reply(game, game.mistakes[0].row, game.mistakes[0].right)
    return game


def without_row(game: Game, number: int) -> Game:
    """The row may be the one that awaits its reply."""
    guesses, replies = game.guesses, game.by_hand
    return replace(
        game,
        guesses=guesses[: number - 1] + guesses[number:],
        by_hand=replies[: number - 1] + replies[number:],
    )


def without_secret(game: Game) -> Game:
    return replace(game, secret=None)
