"""Looking into a database from outside the app."""

from collections import Counter, defaultdict

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from webapp.deduction import Fitting
from webapp.rules import feedback
from webapp.storage.database import engines, tables
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.matches.match_records import WEIGHTS
from webapp.storage.matches.models import MatchRecord
from webapp.storage.players.models import Standing, Tier


def contents(address):
    """Every row of every table, in one form for both databases."""
    with engines.connected(engines.read_url(str(address))) as connection:
        return {
            table.name: [
                dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for table in tables.reflect(connection)
        }


def execute(address, statement):
    with engines.connected(engines.read_url(address)) as connection, connection.begin():
        connection.execute(text(statement))


def sound_games(address):
    """All games by their keys, once it is checked that none is half-finished and every total adds up."""
    with engines.connected(engines.read_url(address)) as connection, Session(connection) as session:
        connection.execution_options(
            **({} if address.startswith("sqlite") else {"isolation_level": "REPEATABLE READ"})
        )
        records, standings = (session.scalars(select(model)).all() for model in (GameRecord, Standing))
    recount = defaultdict(Counter)
    for record in records:
        position = record.game.position
        assert position.history
        assert record.score == (position.score if position.over else None)
        assert (record.finished_at is not None) == position.over
        if position.over and record.kind == Kind.RATED:
            recount[record.player_id, record.level_key].update(
                games=1,
                wins=position.won,
                total=record.score,
                squares=record.score**2,
                analysed=record.luck is not None,
                luck=record.luck or 0,
            )
    sums = ("games", "wins", "total", "squares", "analysed", "luck")
    assert recount == {
        (each.player_id, each.level_key): Counter({name: getattr(each, name) for name in sums})
        for each in standings
    }
    return {record.key: record.game for record in records}


def sound_matches(address):
    """All matches by their keys, once it is checked that each replays and none is half-finished."""
    with engines.connected(engines.read_url(address)) as connection, Session(connection) as session:
        records = session.scalars(select(MatchRecord)).all()
    for record in records:
        assert (record.finished_at is not None) == record.match.over
        assert len(record.seats) == 2
    return {record.key: record.match for record in records}


def sound_match_totals(address):
    rows, recount = contents(address), defaultdict(Counter)
    for seat in rows["match_seats"]:
        if seat["player_id"] and seat["result"] and seat["is_ranked"]:
            sums = {"rounds": seat["standard_rounds"], "total": seat["standard_total"]}
            recount[seat["player_id"]].update({seat["result"]: 1, "figure": WEIGHTS[seat["result"]]} | sums)
    for totals in rows["match_totals"]:
        assert totals.pop("tier") == Tier.RANKED
        recount[totals.pop("player_id")].subtract(totals)
    assert recount
    assert not any(figure for figures in recount.values() for figure in figures.values())


def sound_rounds(address):
    """Checks that rounds follow one another, that no ended one has a game in play, and the totals."""
    rows = contents(address)
    in_play = {game["challenge_id"] for game in rows["games"] if game["score"] is None}
    for group in rows["groups"]:
        rounds = [each for each in rows["group_rounds"] if each["group_id"] == group["id"]]
        assert [each["number"] for each in rounds] == list(range(1, len(rounds) + 1))
        assert all(each["ended_at"] for each in rounds[:-1])
        assert not any(each["ended_at"] and each["challenge_id"] in in_play for each in rounds)
    recount = defaultdict(Counter)
    for game in (each for each in rows["games"] if each["kind"] == Kind.ROUND):
        history = [(guess, feedback(game["secret"], guess)) for guess in game["guesses"].split()]
        fitting, score = Fitting.of([history]), game["score"]
        assert game["fitting"] == fitting.fitting
        if score:
            recount[game["player_id"]].update(
                games=1, wins=score <= game["turns"], total=score, squares=score**2
            )
            recount[game["player_id"]].update(fitting=fitting.fitting, later_guesses=fitting.guesses)
    for totals in rows["member_totals"]:
        breaker_id, _ = totals.pop("breaker_id"), totals.pop("board_key")
        recount[breaker_id].subtract(totals)
    assert not any(figure for figures in recount.values() for figure in figures.values())
