"""A group's leaderboard, and the owner's download."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flask import Blueprint, Response, render_template, request

from webapp.deduction import Fitting
from webapp.pages.groups import access, room
from webapp.rules import Level, Rules
from webapp.storage.database.paging import Page, of_sequence
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import group_members, group_rounds, group_standings
from webapp.storage.groups.models import Group, Round
from webapp.web import days, forms, paging, spreadsheets
from webapp.web.charts import Scale
from webapp.wording.games import board_name
from webapp.wording.numbers import counted

ROUNDS_A_PAGE = 20
_COLUMNS = ["name", "round", "date", "level", "board", "result", "score"]
_COLUMNS += ["guesses that fit", "guesses after the first", "code", "guesses"]

blueprint = Blueprint("results", __name__, url_prefix=access.PREFIX)


@dataclass
class Series:
    """The rounds that are averaged together: those of one level, or of one custom board."""

    level: Level | None
    rules: Rules
    rounds: list[Round] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Two custom boards of one size are told apart."""
        turns, repeats = counted(self.rules.turns, "turn"), "" if self.rules.repeats else ", no repeats"
        return board_name(self.level, self.rules) + ("" if self.level else f", {turns}{repeats}")

    @property
    def fields(self) -> dict[str, str]:
        return forms.rules_fields(self.level, self.rules)


@blueprint.get("/leaderboard")
def leaderboard(key: str) -> str:
    visit = access.as_member(key)
    rounds = group_rounds.newest_first(visit.group)
    by_board: dict[tuple[Level | None, Rules], Series] = {}
    for round_ in rounds:
        board = (round_.challenge.level, round_.challenge.rules)
        by_board.setdefault(board, Series(*board)).rounds.append(round_)
    asked_for = (each for each in by_board.values() if each.fields.items() <= request.args.to_dict().items())
    series = next(asked_for, None) or next(iter(by_board.values()), None)

    page: Page[group_standings.Entry] = Page()
    if series:
        page = group_standings.page(visit.group, series.rounds, paging.page_number(), visit.seat)
    mark = series.level.good_average if series and series.level else None
    averages = [float(entry.tally.average) for entry in page.items]
    today = days.today()
    return render_template(
        "groups/leaderboard.html",
        **room.following(visit),
        every_series=list(by_board.values()),
        series=series,
        page=page,
        mark=mark,
        scale=Scale.around([*averages, *filter(None, [mark])], padding=0.6) if averages else None,
        day_number=today.number,
        daily_results=group_standings.in_slot(visit.group, today.slot),
        rounds=of_sequence(rounds, paging.page_number("rounds"), ROUNDS_A_PAGE).map(_summary),
    )


@blueprint.get("/results.csv")
def download(key: str) -> Response:
    group = access.as_owner(key).group
    return spreadsheets.download("codebreaker-group.csv", _COLUMNS, _rows(group))


def _summary(round_: Round) -> dict[str, object]:
    """All but the code."""
    challenge = round_.challenge
    name = board_name(challenge.level, challenge.rules)
    return {"number": round_.number, "board": name, "began": challenge.created_at, "is_open": round_.is_open}


def _rows(group: Group) -> Iterator[list[object]]:
    members = group_members.by_name(group)
    for round_ in reversed(group_rounds.newest_first(group)):
        challenge, records = round_.challenge, group_rounds.games_in(round_)
        level = challenge.level.name if challenge.level else "Custom"
        day = challenge.created_at.astimezone(days.zone()).date()
        about = [round_.number, day.isoformat(), level, challenge.rules.board]
        for member in members:
            name = spreadsheets.as_text(member.name or "")
            yield [name, *about, *_result(round_, records.get(member.breaker_id))]


def _result(round_: Round, record: GameRecord | None) -> list[object]:
    """An open round gives no digits away, since the owner may be playing it."""
    code = "" if round_.is_open else spreadsheets.bracketed(round_.challenge.secret)
    if record is None:
        return ["not played", "", "", "", code, ""]
    position = record.game.position
    if position.won or not position.over:
        result = "solved" if position.won else "playing"
    else:
        result = "not finished" if record.resigned else "not solved"
    fitting = Fitting.of([position.history])
    guesses = "" if round_.is_open else " ".join(map(spreadsheets.bracketed, record.game.guesses))
    return [result, record.score or "", fitting.fitting, fitting.guesses, code, guesses]
