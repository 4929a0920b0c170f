"""/learn/mistakes: a position from one of the player's own finished games, to play again."""

from collections.abc import Iterable
from dataclasses import replace

from flask import Response, abort, flash, request, url_for

from webapp.jobs.answers import NotReadyError
from webapp.pages.learn import exercises
from webapp.review import Judgement, judge_guess, review_game
from webapp.rules import Position, RuleError
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.learn import learning
from webapp.storage.players import players
from webapp.web import htmx, returning, visitor, waiting
from webapp.web.remarks import Remark, typed_guess


def study(records: Iterable[GameRecord]) -> None:
    """Have each game reviewed, and keep what was found. Raises NotReadyError at the first that is late."""
    for record, player_id, game in [(record, record.player_id, record.game) for record in records]:
        review = waiting.ask(game.rules, review_game, game)
        with visitor.acting_browser():
            if players.lock_player(player_id):  # Unless they have just been deleted.
                learning.study(record, review)


def due_now() -> list[learning.Mistake]:
    player, now = visitor.viewer(), visitor.now()
    return [mistake for mistake in learning.mistakes(player) if mistake.due_at <= now] if player else []


def go_to_next() -> Response:
    """The costliest that is due, or the one that follows that of the game `after`."""
    if due := due_now():
        keys, after = [mistake.game_key for mistake in due], request.args.get("after")
        chosen = due[(keys.index(after) + 1) % len(due) if after in keys else 0]
        return htmx.go_to(url_for(".mistake", key=chosen.game_key, turn=chosen.turn))
    flash("You have no mistake to try again just now.")
    return htmx.go_to(url_for(".index"))


def show(key: str, turn: int) -> Response:
    record = _load(key, turn)
    position, played = learning.position_before(record, turn), record.game.guesses[turn - 1]
    remark = Remark()
    guess = judged = delay = None
    if request.method == "POST":
        try:
            guess = position.read_guess(request.form.get("guess", ""))
            judged = _judge(record, position, guess)
        except RuleError as refusal:
            remark = Remark(422, str(refusal), typed_guess())
        except NotReadyError as late:
            delay = late.delay
    if judged and not judged.grade.is_sound:
        remark, guess = Remark(422, typed=judged.guess), None  # It stays in the draft, to be mended.
    return exercises.draw(
        "learn/_mistake.html",
        "Try it again",
        replace(position, unanswered=guess),
        remark,
        is_open=guess is None,
        marked_row=judged.overlooked.row if judged and judged.overlooked else None,
        judged=judged,
        delay=delay,
        played=played,
        key=key,
        others=any((each.game_key, each.turn) != (key, turn) for each in due_now()),
    )


def _judge(record: GameRecord, position: Position, guess: str) -> Judgement:
    judged = waiting.ask(position.rules, judge_guess, position.rules, position.history, guess)
    if not learning.is_studied(record):
        study([record])  # A review leads straight here, and a miss must come back all the same.
    with visitor.acting():
        learning.try_again(record, len(position.history) + 1, judged.grade.is_sound, visitor.now())
    return judged


def _load(key: str, turn: int) -> GameRecord:
    """Only the player's own finished games, so that no answer here helps with a code that is in play."""
    record, player = games.find(key), visitor.viewer()
    if record is None or player is None or record.player_id != player.id or record.kind == Kind.ROUND:
        reason = "Only the player of a game can try its guesses again."
        returning.refuse(403 if record else 404, reason, "Go to Learn", url_for(".index"))
    if record.score is None:
        abort(403, "This game is still being played. Finish it first.")
    if turn > len(record.game.guesses):
        abort(404, f"That game has no guess {turn}.")
    return record
