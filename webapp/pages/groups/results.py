"""A group's leaderboard, and the owner's download."""

from collections.abc import Iterator
from typing import Any

from flask import Response, render_template, request, url_for

from webapp.language import _, ngettext
from webapp.pages.groups import blueprint
from webapp.pages.groups.access import as_member, as_owner
from webapp.storage.database.paging import Page, of_sequence
from webapp.storage.groups import group_members, group_rounds, group_standings, member_totals
from webapp.storage.groups.group_rounds import MemberGame
from webapp.storage.groups.group_standings import MemberEntry
from webapp.storage.groups.models import Group, GroupRound, Member
from webapp.storage.solo.models import Challenge
from webapp.web import days, forms, paging, spreadsheets
from webapp.web.standings_table import StandingsTable, TableRow
from webapp.wording.games import board_name

LINES_A_PAGE = 10
_COLUMNS = ["name", "round", "date", "level", "board", "result", "score"]
_COLUMNS += ["guesses that fit", "guesses after the first", "code", "guesses", "membership"]


@blueprint.get("/leaderboard")
def leaderboard(key: str) -> str:
    access, today = as_member(key), days.today()
    group = access.group
    boards = group_rounds.boards(group)
    asked_for = (each for each in boards if _fields(each).items() <= request.args.to_dict().items())
    board = next(asked_for, None) or next(iter(boards), None)

    page: Page[MemberEntry] = Page()
    if board:
        page = group_standings.page(
            group, member_totals.board_key(board), paging.page_number(), access.member
        )
    rows = (_row(entry, access.member) for entry in page.items)
    daily_results = group_standings.daily_results(group, today.slot)
    return render_template(
        "groups/leaderboard.html",
        **access.context(),
        boards=[
            (_name(each), url_for(".leaderboard", key=key, **_fields(each)), each is board) for each in boards
        ],
        page=page,
        table=StandingsTable.of(rows, board.level.good_average if board and board.level else None),
        day_number=today.number,
        daily_results=of_sequence(daily_results, paging.page_number("daily"), LINES_A_PAGE),
        rounds=group_rounds.page(group, paging.page_number("rounds"), LINES_A_PAGE).map(_summary),
    )


@blueprint.get("/results.csv")
@blueprint.get("/results.xlsx", endpoint="workbook")
def download(key: str) -> Response:
    return spreadsheets.download("codebreaker-group", _COLUMNS, _rows(as_owner(key).group))


def _row(entry: MemberEntry, viewer: Member | None) -> TableRow:
    is_own, tally = viewer is not None and viewer.id == entry.member_id, entry.tally
    return TableRow(
        entry.name, tally.average, entry.rank, tally.games, is_own=is_own, is_gone=entry.is_gone, entry=entry
    )


def _name(board: Challenge) -> str:
    """A custom board also names its turns and repeats, since two may have the same size."""
    name = board_name(board.level, board.rules)
    if board.level:
        return name
    turns = ngettext("{count} turn", "{count} turns", board.turns)
    return ", ".join([name, turns] if board.repeats else [name, turns, _("no repeats")])


def _fields(board: Challenge) -> dict[str, Any]:
    return forms.rules_fields(board.level, board.rules)


def _summary(round_: GroupRound) -> dict[str, object]:
    """What a template may know of a round, which leaves out its secret."""
    challenge = round_.challenge
    name = board_name(challenge.level, challenge.rules)
    return {"number": round_.number, "board": name, "began": challenge.created_at, "is_open": round_.is_open}


def _rows(group: Group) -> Iterator[list[object]]:
    members = group_members.by_name(group)
    for round_ in group_rounds.all_in(group):
        challenge = round_.challenge
        level = challenge.level.name if challenge.level else _("Custom")
        day = challenge.created_at.astimezone(days.zone()).date()
        about = [round_.number, day, level, challenge.rules.board]
        attempts = {each.member_id: each for each in group_rounds.attempts(group, round_)}
        for member in members:
            if attempt := attempts.get(member.id):
                membership = "gone" if member.is_gone else "member"
                yield [spreadsheets.NameCell(member.name), *about, *_result(round_, attempt), membership]


def _result(round_: GroupRound, attempt: MemberGame) -> list[object]:
    """An open round gives no digits away, since the owner may be playing it."""
    code = "" if round_.is_open else spreadsheets.CodeCell(round_.challenge.secret)
    if attempt.guesses is None:
        return ["not played", "", "", "", code, ""]
    if attempt.score is None:
        result = "playing"
    elif attempt.score <= round_.challenge.turns:
        result = "solved"
    else:
        result = "not finished" if attempt.was_stopped else "not solved"
    guesses = attempt.guesses.split()
    shown = "" if round_.is_open else spreadsheets.CodeCell(attempt.guesses)
    return [result, attempt.score or "", attempt.fitting, len(guesses) - 1, code, shown]
