"""/daily: one Standard code a day for everyone, and the archive of past days."""

from typing import Any, Self

from flask import Blueprint, Response, abort, flash, render_template, url_for

from webapp.pages.solo import moves
from webapp.rules import Position
from webapp.scoring import Tally, distribution
from webapp.storage import daily, games, visibility
from webapp.storage.games import Setup
from webapp.storage.models import GameRecord, Kind, Player
from webapp.storage.paging import of_sequence
from webapp.web import htmx, paging, visitor
from webapp.web.modes import Mode

DAYS_A_PAGE = 60

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


class Daily(Mode, kinds=(Kind.DAILY, Kind.ARCHIVE)):
    folder, one_attempt = "solo/daily", True
    description = "One code a day, the same for everyone. Can you break it in five guesses?"

    def __init__(self, number: int, is_archive: bool = False) -> None:
        self.number = number
        title = f"Daily #{number}" + (" from the archive" if is_archive else "")
        address = url_for("daily.board", number=number)
        super().__init__(daily.LEVEL, daily.LEVEL.rules, daily.slot(number), address, title)

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        return cls(record.day or 1, record.kind == Kind.ARCHIVE)

    def setup(self) -> Setup:
        day = daily.day(self.number)
        kind = Kind.DAILY if day == daily.today(visitor.now()) else Kind.ARCHIVE
        return Setup(self.slot, kind, self.rules, self.level, day.secret, day=day.number)

    def surroundings(self, player: Player | None, position: Position) -> dict[str, Any]:
        day, now, record = daily.day(self.number), visitor.now(), games.in_slot(player, self.slot)
        current, scores = daily.today(now), daily.scores(day) if position.over else []
        return {
            "date": day.date,
            "is_today": day == current,
            "in_play": day.in_play(now),
            "counts": record is not None and record.kind == Kind.DAILY,
            "until_next": current.ends_at - now,
            "streak": daily.streak_of(player, now) if player else None,
            "everyone": Tally.of(scores, self.rules),
            "distribution": distribution(scores, self.rules),
        }


@blueprint.get("")
def today() -> Response:
    """Today's board, unless yesterday's game is still open and can still count."""
    *earlier, current = daily.in_play(visitor.now())
    return moves.serve(Daily(next(filter(_is_open, earlier), current).number))


@blueprint.route("/<number:number>", methods=["GET", "POST"])
def board(number: int) -> Response:
    day, now = _load(number), visitor.now()
    is_closing = day != daily.today(now) and day.in_play(now)
    if is_closing and not games.in_slot(visitor.viewer(), day.slot):
        flash(f"Daily #{number} is over, and joins the archive at 01:00 UTC. Here is today's code.")
        return htmx.go_to(url_for(".today"))
    return moves.serve(Daily(number))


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
