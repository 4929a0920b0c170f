"""Where a player is on the path. Whatever writes here holds the player's lock."""

from collections.abc import Iterable

from sqlalchemy import func, select

from webapp.path.attempts import StageAttempt
from webapp.path.stages import STAGES, PathProgress, Stage
from webapp.path.tasks import Deal
from webapp.storage.database import db
from webapp.storage.database.base import new_key
from webapp.storage.learn.models import StageRecord
from webapp.storage.players.models import Player


def progress(player: Player | None) -> PathProgress:
    if player is None:
        return PathProgress({})
    query = select(StageRecord.stage, StageRecord.stars).filter_by(player_id=player.id)
    return PathProgress(dict(db.session.execute(query).all()))


def stages_done(player_ids: Iterable[int]) -> dict[int, int]:
    """By player. Whoever has finished none is left out."""
    query = (
        select(StageRecord.player_id, func.count())
        .where(StageRecord.player_id.in_(list(player_ids)), StageRecord.stars > 0)
        .group_by(StageRecord.player_id)
    )
    return dict(db.session.execute(query).all())


def find(player: Player | None, stage: Stage) -> StageRecord | None:
    return db.session.get(StageRecord, (player.id, stage.key)) if player else None


def attempt_in(record: StageRecord | None) -> StageAttempt | None:
    if record is None or not record.secret:
        return None
    deal = Deal(record.secret, tuple(record.guesses.split()), tuple(record.offered.split()))
    answers = tuple(record.answers.splitlines())
    return StageAttempt(STAGES[record.stage], deal, record.task, answers, record.slips, record.has_help)


def save(player: Player, record: StageRecord | None, attempt: StageAttempt, is_new_deal: bool) -> StageRecord:
    record = record or StageRecord(player_id=player.id, stage=attempt.stage.key, stars=0)
    if is_new_deal:
        deal = attempt.deal
        record.deal_key, record.task, record.secret = new_key(), attempt.index, deal.secret
        record.guesses, record.offered = " ".join(deal.guesses), " ".join(deal.offered)
    record.answers = "\n".join(attempt.answers)
    record.slips, record.has_help = attempt.slips, attempt.has_help
    record.stars = max(record.stars, attempt.stars)
    db.session.add(record)
    return record


def copy(guest: Player, player: Player) -> None:
    """The player keeps the better stars of each stage, and any attempt of their own."""
    stages = select(StageRecord.__table__).filter_by(player_id=guest.id)
    for row in db.session.execute(stages).mappings().all():
        if own := db.session.get(StageRecord, (player.id, row["stage"])):
            own.stars = max(own.stars, row["stars"])
        else:
            db.session.add(StageRecord(**dict(row, player_id=player.id)))
