"""/learn/mistakes: a position from one of the player's own finished games, to play again."""

from contextlib import suppress
from dataclasses import replace

from flask import Response, abort, request, url_for

from webapp.jobs.answers import Delay, NotReadyError
from webapp.language import _
from webapp.pages.learn import blueprint, exercises
from webapp.review import Judgement, Review, judge_guess, review_game
from webapp.rules import Code, RuleError
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.learn import learning
from webapp.storage.learn.learning import DueRetry
from webapp.storage.players.models import Player
from webapp.web import htmx, returning, visitor, waiting
from webapp.web.remarks import Remark, typed_guess

GAMES_STUDIED = 20


def study_recent_games(player: Player) -> None:
    """Have each reviewed once, and keep what was found. Raises NotReadyError at the first that is late.

    A custom board's review can take many seconds, so those are left out.
    """
    recent, reviews = learning.recent_games(player, GAMES_STUDIED), {}
    try:
        for record in [record for record, studied in recent if record.level and not studied]:
            reviews[record] = waiting.ask(record.rules, review_game, record.game)
    finally:
        if reviews:
            _keep(player.id, reviews)


def _keep(player_id: int, reviews: dict[GameRecord, Review]) -> None:
    with visitor.acting() as player:
        if player.id == player_id:  # Unless they have just been deleted, or switched away from.
            for record, review in reviews.items():
                learning.study(record, review)


def due_now(player: Player | None) -> list[DueRetry]:
    return [each for each in learning.retries(player) if each.due_at <= visitor.now()] if player else []


@blueprint.get("/mistakes")
def next_mistake() -> Response:
    """The costliest that is due, or the one that follows `after`. With none, a page says why."""
    if player := visitor.viewer():
        with suppress(NotReadyError):
            study_recent_games(player)
    if not (due := due_now(player)):
        return htmx.go_to(url_for(".figures"))
    names, after = [f"{each.game_key}.{each.turn}" for each in due], request.args.get("after")
    chosen = due[(names.index(after) + 1) % len(due) if after in names else 0]
    return htmx.go_to(url_for(".mistake", key=chosen.game_key, turn=chosen.turn))


@blueprint.get("/mistakes/<key:key>/<number:turn>")
def mistake(key: str, turn: int) -> Response:
    return _draw_unjudged(_load(key, turn), turn, Remark())


@blueprint.post("/mistakes/<key:key>/<number:turn>")
def try_again(key: str, turn: int) -> Response:
    """The solver is asked first, since none may run under the player's lock."""
    record, move = _load(key, turn), exercises.read_move(request.form)
    position = learning.position_before(record, turn)
    try:
        guess = position.read_guess(move.text)
        judged = waiting.ask(position.rules, judge_guess, position.rules, position.history, guess)
    except RuleError as refusal:
        return _draw_unjudged(record, turn, Remark(422, str(refusal), typed_guess()))
    except NotReadyError as late:
        return _draw_unjudged(record, turn, Remark(), guess, late.delay)
    with visitor.acting() as player:
        _check_owner(record, player)
        learning.try_again(record, turn, judged, visitor.now())
        due = due_now(player)
    if judged.is_acceptable:
        return _draw(record, turn, due, Remark(), guess, judged)
    return _draw(record, turn, due, Remark(422, typed=guess), None, judged)  # The draft stays, to be mended.


def _draw_unjudged(
    record: GameRecord, turn: int, remark: Remark, guess: Code | None = None, delay: Delay | None = None
) -> Response:
    player = visitor.viewer()
    _check_owner(record, player)
    return _draw(record, turn, due_now(player), remark, guess, delay=delay)


def _draw(
    record: GameRecord,
    turn: int,
    due: list[DueRetry],
    remark: Remark,
    guess: Code | None,
    judged: Judgement | None = None,
    delay: Delay | None = None,
) -> Response:
    position, address = learning.position_before(record, turn), url_for(".mistake", key=record.key, turn=turn)
    has_help = guess is None and position.history
    return exercises.draw(
        "learn/_mistake.html",
        address,
        remark,
        title=_("Try it again"),
        position=replace(position, unanswered=guess),
        is_open=guess is None,
        help=exercises.help_with(position, address).towards_a_guess() if has_help else None,
        broken=judged.contradiction if judged and not judged.is_acceptable else None,
        judged=judged,
        delay=delay,
        played=record.game.guesses[turn - 1],
        key=record.key,
        turn=turn,
        others=any((each.game_key, each.turn) != (record.key, turn) for each in due),
    )


def _load(key: str, turn: int) -> GameRecord:
    """Only a finished game, so that no answer here helps with a code that is in play."""
    record = games.find(key)
    if record is None or turn > len(record.guesses.split()):
        returning.refuse(404, _("There is no such guess to try again."), _("Go to Learn"), url_for(".index"))
    if record.score is None:
        abort(403, _("This game is still being played. Finish it first."))
    return record


def _check_owner(record: GameRecord, player: Player | None) -> None:
    if player is None or record.player_id != player.id or record.kind == Kind.ROUND:
        reason = _("Only the player of a game can try its guesses again.")
        returning.refuse(403, reason, _("Go to Learn"), url_for(".index"))
