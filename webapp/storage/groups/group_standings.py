"""A group's leaderboard."""

from typing import NamedTuple

from sqlalchemy import Double, bindparam, cast, literal, select

from webapp.deduction import Fitting
from webapp.scoring import Tally
from webapp.storage.database import db
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import RankedRow, Ranking
from webapp.storage.games.models import GameRecord
from webapp.storage.groups.models import Group, Member, MemberTotals
from webapp.storage.players.models import Tier

_RANKING = Ranking(
    select(Member.id, Member.name, Member.is_gone, *MemberTotals.__table__.c)
    .add_columns(
        literal(int(Tier.RANKED)).label("tier"),
        (cast(MemberTotals.total, Double) / MemberTotals.games).label("figure"),
    )
    .join_from(Member, MemberTotals, MemberTotals.breaker_id == Member.breaker_id)
    .where(Member.group_id == bindparam("group_id"), MemberTotals.board_key == bindparam("board_key"))
)


class MemberEntry:
    def __init__(self, place: RankedRow) -> None:
        self.rank, row = place
        self.member_id, self.name, self.is_gone = row.id, row.name, row.is_gone
        self.tally = Tally(row.games, row.wins, row.total, row.squares)
        self.fitting = Fitting(row.fitting, row.later_guesses)


class DailyResult(NamedTuple):
    name: str
    score: int | None  # None while the game is open.
    is_solved: bool | None


def page(group: Group, board_key: str, number: int, viewer: Member | None) -> Page[MemberEntry]:
    """Lowest average first, over each member's finished rounds on one board."""
    places = _RANKING.page(number, viewer.id if viewer else None, group_id=group.id, board_key=board_key)
    return places.map(MemberEntry)


def daily_results(group: Group, slot: str) -> list[DailyResult]:
    """The members' own games of a daily code, under their names in the group. Best first."""
    query = (
        select(Member.name, GameRecord.score, GameRecord.score <= GameRecord.turns)
        .join(GameRecord, GameRecord.player_id == Member.player_id)
        .where(Member.group_id == group.id, ~Member.is_gone, GameRecord.slot == slot)
        .order_by(GameRecord.score.nulls_last(), Member.name_key)
    )
    return list(map(DailyResult._make, db.session.execute(query)))
