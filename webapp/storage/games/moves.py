"""The moves of a solo game, and what each does to the stored game. No request is needed to make one."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from sqlalchemy.exc import IntegrityError

from webapp.language import Message
from webapp.rules import OutOfDateError, RuleError
from webapp.storage.database.statements import update_row
from webapp.storage.games import games
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import Player


@dataclass(frozen=True)
class Guess:
    game_key: str  # A blank board has the key of the game to come, so a first guess sent twice starts one.
    turn: int
    text: str


@dataclass(frozen=True)
class Leave:
    """Clear a finished game off the board. An open one stays, until it is resigned."""

    game_key: str


@dataclass(frozen=True)
class Resign:
    game_key: str
    turn: int


SoloMove = Guess | Leave | Resign


def apply(move: SoloMove, breaker: Player, setup: Setup, now: datetime, zone: tzinfo) -> GameRecord | None:
    """Returns the game that is on the board afterwards. The caller holds the breaker's lock.

    The same move again changes nothing. Raises RuleError or OutOfDateError.
    """
    record = games.in_slot(breaker, setup.slot)
    if record is None:
        return _begin(move, breaker, setup, now) if isinstance(move, Guess) else None
    if move.game_key != record.key:
        raise OutOfDateError
    game = record.game
    if isinstance(move, Guess):
        if move.turn != len(game.guesses) or game.guesses[-1] != game.rules.read_code(move.text):
            _check_turn(move, record)
            games.save(record, game.play(move.text), now, zone)
            _note_board(breaker, setup)
        return record
    if not game.position.over:
        if not setup.kind.can_be_resigned:
            raise RuleError(Message("This game cannot be resigned."))
        if isinstance(move, Leave):
            return record
        _check_turn(move, record)
        games.save(record, game.resign(), now, zone)
    if setup.kind.has_one_attempt:
        return record
    update_row(record, slot=None)
    return None


def _begin(move: Guess, breaker: Player, setup: Setup, now: datetime) -> GameRecord:
    if move.turn != 1:
        raise OutOfDateError
    _note_board(breaker, setup)
    try:
        return games.start(breaker, setup, move.game_key, move.text, now)
    except IntegrityError as key_is_taken:
        raise OutOfDateError from key_is_taken


def _check_turn(move: Guess | Resign, record: GameRecord) -> None:
    if move.turn != len(record.game.guesses) + 1 or record.game.position.over:
        raise OutOfDateError


def _note_board(breaker: Player, setup: Setup) -> None:
    """The home page opens on the board that was last played on."""
    if not setup.kind.has_one_attempt and breaker.last_slot != setup.slot:
        breaker.last_slot = setup.slot
