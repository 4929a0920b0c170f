"""/daily: one Standard code a day for everyone, and the archive of past days."""

from typing import Any

from flask import Blueprint, Response, abort, flash, render_template, request, url_for

from webapp.pages.solo import moves
from webapp.rules import Position
from webapp.scoring import Tally, distribution
from webapp.storage import daily, games, visibility
from webapp.storage.games import Setup
from webapp.storage.models import GameRecord, Kind, Player
from webapp.storage.paging import of_sequence
from webapp.web import htmx, paging, visitor

DAYS_A_PAGE = 60

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


@blueprint.get("")
def today() -> Response:
    """Today's board, unless yesterday's game is still open and can still count."""
    *earlier, current = daily.in_play(visitor.now())
    return moves.show(_table(next((day for day in earlier if _is_open(day)), current)))


@blueprint.route("/<number:number>", methods=["GET", "POST"])
def board(number: int) -> Response:
    day, now = _load(number), visitor.now()
    is_closing = day != daily.today(now) and day.in_play(now)
    if is_closing and not games.in_slot(visitor.viewer(), day.slot):
        flash(f"Daily #{number} is over, and joins the archive at 01:00 UTC. Here is today's code.")
        return htmx.go_to(url_for(".today"))
    return moves.move(_table(day)) if request.method == "POST" else moves.show(_table(day))


@blueprint.get("/<number:number>/boards")
def boards(number: int) -> str:
    day, page, viewer, now = _load(number), paging.page_number(), visitor.viewer(), visitor.now()
    if day.in_play(now) and not visibility.has_finished(viewer, day.slot):
        abort(403, "This daily code is still in play. Finish it yourself to see how others did.")
    found = visibility.boards(GameRecord.day == number, viewer, now, page)
    return render_template("solo/daily/boards.html", day=day, boards=found, viewer=viewer)


@blueprint.get("/archive")
def archive() -> str:
    numbers = range(daily.in_play(visitor.now())[0].number - 1, 0, -1)
    page = of_sequence(numbers, paging.page_number(), DAYS_A_PAGE).map(daily.day)
    positions = {number: record.game.position for number, record in daily.attempts(visitor.viewer()).items()}
    return render_template("solo/daily/archive.html", page=page, positions=positions)


def _load(number: int) -> daily.Day:
    if number > daily.today(visitor.now()).number:
        abort(404, "That day has not come yet.")
    return daily.day(number)


def _is_open(day: daily.Day) -> bool:
    record = games.in_slot(visitor.viewer(), day.slot)
    return record is not None and record.score is None


def _table(day: daily.Day) -> moves.Table:
    now, rules = visitor.now(), daily.LEVEL.rules
    current = daily.today(now)

    def surroundings(player: Player | None, position: Position) -> dict[str, Any]:
        context: dict[str, Any] = {
            "number": day.number,
            "date": day.date,
            "is_today": day == current,
            "in_play": day.in_play(now),
            "until_next": current.ends_at - now,
            "streak": daily.streak_of(player, now) if player else None,
        }
        if position.over:
            scores = daily.scores(day)
            context |= {"everyone": Tally.of(scores, rules), "distribution": distribution(scores, rules)}
        return context

    kind = Kind.DAILY if day == current else Kind.ARCHIVE
    setup = Setup(day.slot, kind, rules, daily.LEVEL, day.secret, day=day.number)
    address = url_for(".board", number=day.number)
    return moves.Table(setup, address, f"Daily #{day.number}", "solo/daily/_table.html", surroundings)
