"""Entering a game's rows by hand, and putting them right."""

from dataclasses import replace

from webapp.language import _
from webapp.rules import Feedback, Game, RuleError


def with_guess(game: Game, text: str) -> Game:
    """Unlike `Game.play`, it takes a guess that was played before, as a real board does."""
    if game.covered.over:
        raise RuleError(_("This game is over."))
    return replace(game, guesses=(*game.guesses[: len(game.covered.history)], game.rules.read_code(text)))


def with_other_guess(game: Game, number: int, text: str) -> Game:
    guesses = list(game.guesses)
    guesses[number - 1] = game.rules.read_code(text)
    return replace(game, guesses=tuple(guesses))


def with_reply(game: Game, number: int, reply: Feedback) -> Game:
    """Later rows stay, since their replies still hold, unless this one now solves the code."""
    game = game.correct(number, reply)
    if reply.black < game.rules.pegs:
        return game
    return replace(game, guesses=game.guesses[:number], by_hand=game.by_hand[:number])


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
