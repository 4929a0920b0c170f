"""/daily: one Standard code a day for everyone, and the archive of past days."""

from typing import Any, Self

from flask import Blueprint, Response, abort, flash, render_template, request, url_for

from webapp.language import Message, _
from webapp.pages.solo import calendar, moves
from webapp.scoring import Tally, distribution
from webapp.storage.database.paging import of_sequence
from webapp.storage.games import games, visibility
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.storage.solo import daily
from webapp.web import days, htmx, paging, returning, visitor
from webapp.web.modes import Mode

WEEKS_A_PAGE = 6

_TITLE, _FROM_THE_ARCHIVE = Message("Daily #{number}"), Message("Daily #{number} from the archive")

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


class Daily(Mode, kinds=(Kind.DAILY, Kind.ARCHIVE)):
    folder = "solo/daily"
    description = Message("One code a day, the same for everyone. Can you solve it in five guesses?")

    def __init__(self, number: int, is_archive: bool = False) -> None:
        self.number = number
        title = (_FROM_THE_ARCHIVE if is_archive else _TITLE)(number=str(number))
        address = url_for("daily.board", number=number)
        super().__init__(daily.LEVEL, daily.LEVEL.rules, daily.slot(number), address, title)

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        return cls(record.day or 1, record.kind == Kind.ARCHIVE)

    def setup(self) -> Setup:
        day = daily.day(self.number)
        kind = Kind.DAILY if day == days.today() else Kind.ARCHIVE
        return Setup(self.slot, kind, self.rules, self.level, day.secret, day.number, days.zone().key)

    def first_guess_fields(self) -> dict[str, str]:
        return {"today": "yes"} if self.number == days.today().number else {}

    def surroundings(self, player: Player | None, record: GameRecord | None) -> dict[str, Any]:
        day, now, current = daily.day(self.number), visitor.now(), days.today()
        scores = daily.scores(day) if record and record.score else []
        return {
            "date": day.date,
            "today": current.number,
            "in_play": day.in_play(now),
            "counts": record is not None and _counts(record),
            "until_next": current.ends_at(days.zone()) - now,
            "streak": daily.streak_of(player, now, days.zone()) if player else None,
            "everyone": Tally.of(scores, self.rules),
            "distribution": distribution(scores, self.rules),
        }


@blueprint.before_request
def mend_calendar() -> None:
    """The clock may have been wrong at start-up, as on a Raspberry Pi, which has no clock battery."""
    if request.method == "GET":
        daily.start_calendar(visitor.now())


@blueprint.get("")
def today() -> Response:
    """Today's board, unless yesterday's game is still open and can still count."""
    number = days.today().number
    yesterdays = games.in_slot(visitor.viewer(), daily.slot(number - 1))
    is_unfinished = yesterdays is not None and yesterdays.score is None and _counts(yesterdays)
    return moves.show(Daily(number - 1 if is_unfinished else number))


@blueprint.get("/<number:number>")
def board(number: int) -> Response:
    _begun_day(number, visitor.viewer())
    return moves.show(Daily(number))


@blueprint.post("/<number:number>")
def move(number: int) -> Response:
    def load(player: Player) -> Daily:
        day, current = _begun_day(number, player), days.today()
        if "today" in request.form and day != current and not games.in_slot(player, day.slot):
            flash(
                _(
                    "A new day has begun, so Daily #{number} is over. Here is today's. No guess was used.",
                    number=str(number),
                )
            )
            abort(htmx.go_to(Daily(current.number).url))
        return Daily(number)

    return moves.make(load)


@blueprint.get("/<number:number>/boards")
def boards(number: int) -> str:
    page, viewer, now = paging.page_number(), visitor.viewer(), visitor.now()
    day = _begun_day(number, viewer)
    if day.in_play(now) and not visibility.has_finished(viewer, day.slot):
        returning.refuse(
            403, visibility.DAILY_IN_PLAY, _("Play Daily #{number}", number=str(number)), Daily(number).url
        )
    found = visibility.boards(GameRecord.day == number, viewer, now, page)
    return render_template("solo/daily/boards.html", day=day, boards=found, viewer=viewer)


@blueprint.get("/archive")
def archive() -> str:
    current = days.today()
    page = of_sequence(calendar.weeks_so_far(current), paging.page_number(), WEEKS_A_PAGE)
    shown = calendar.days_of(visitor.viewer(), page.items, current)
    return render_template("solo/daily/archive.html", page=page, days=shown, today=current.number)


def _begun_day(number: int, player: Player | None) -> daily.Day:
    """Refuses a future day, unless the player has begun it already, as may happen before flying west."""
    current = days.today().number
    if number > current and not games.in_slot(player, daily.slot(number)):
        reason = _("Daily #{number} has not begun yet where you are.", number=str(number))
        returning.refuse(404, reason, _("Today's code"), Daily(current).url)
    return daily.day(number)


def _counts(record: GameRecord) -> bool:
    if record.kind != Kind.DAILY or record.day is None:
        return False
    return record.score is not None or daily.day(record.day).counts(visitor.now(), record.zone, days.zone())
