"""A group's leaderboard."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Double, cast, func, literal, select

from webapp.deduction import Fitting
from webapp.scoring import Tally
from webapp.storage.database import db
from webapp.storage.group_models import Group, Member, Round
from webapp.storage.models import GameRecord, Tier
from webapp.storage.paging import Page
from webapp.storage.ranking import Place, Ranking


@dataclass(frozen=True)
class Entry:
    rank: int | None
    member_id: int
    name: str
    tally: Tally
    fitting: Fitting


class Result(NamedTuple):
    name: str | None
    score: int | None  # None while the game is open.
    is_solved: bool


def page(group: Group, rounds: list[Round], number: int, viewer: Member | None) -> Page[Entry]:
    """Lowest average first, over each member's finished games in `rounds`, which share their rules."""
    counts = GameRecord.challenge_id.in_([each.challenge_id for each in rounds]) & GameRecord.score.is_not(
        None
    )
    totals = (
        select(
            Member.id,
            Member.name,
            Member.breaker_id,
            literal(int(Tier.RANKED)).label("tier"),
            (cast(func.sum(GameRecord.score), Double) / func.count()).label("figure"),
        )
        .join(GameRecord, GameRecord.player_id == Member.breaker_id)
        .where(Member.group_id == group.id, Member.name.is_not(None), counts)
        .group_by(Member.id)
    )
    places = Ranking(totals).page(number, viewer.id if viewer else None)

    played = defaultdict(list)
    is_shown = GameRecord.player_id.in_([place.totals.breaker_id for place in places.items])
    for record in db.session.scalars(select(GameRecord).where(counts, is_shown)):
        played[record.player_id].append(record.game.position)

    def entry(place: Place) -> Entry:
        positions = played[place.totals.breaker_id]
        tally = Tally.of([position.score for position in positions], positions[0].rules)
        fitting = Fitting.of(position.history for position in positions)
        return Entry(place.rank, place.totals.id, place.totals.name, tally, fitting)

    return places.map(entry)


def in_slot(group: Group, slot: str) -> list[Result]:
    """The members' own games of one code, such as today's, under their names in the group. Best first."""
    query = (
        select(Member.name, GameRecord)
        .join(GameRecord, GameRecord.player_id == Member.player_id)
        .where(Member.group_id == group.id, Member.name.is_not(None), GameRecord.slot == slot)
        .order_by(GameRecord.score.nulls_last(), Member.name_key)
    )
    return [
        Result(name, record.score, record.game.position.won) for name, record in db.session.execute(query)
    ]
