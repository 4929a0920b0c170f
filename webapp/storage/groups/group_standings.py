"""A group's leaderboard."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Double, cast, func, literal, select

from webapp.deduction import Fitting
from webapp.rules import Code, feedback
from webapp.scoring import Tally
from webapp.storage.database import db
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import Place, Ranking
from webapp.storage.games.models import GameRecord
from webapp.storage.groups.models import Group, Member, Round
from webapp.storage.players.models import Tier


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
    columns = (GameRecord.player_id, GameRecord.score, GameRecord.secret, GameRecord.guesses)
    for game in db.session.execute(select(*columns).where(counts, is_shown)):
        played[game.player_id].append(game)

    def entry(place: Place) -> Entry:
        games = played[place.totals.breaker_id]
        tally = Tally.of([game.score for game in games], rounds[0].challenge.rules)
        fitting = sum((_fitting(game.secret, game.guesses) for game in games), Fitting(0, 0))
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


@lru_cache(maxsize=10_000)  # A whole class opens its leaderboard at once, over the same games.
def _fitting(secret: Code, guesses: str) -> Fitting:
    return Fitting.of([[(guess, feedback(secret, guess)) for guess in guesses.split()]])
