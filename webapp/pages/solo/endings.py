"""What the ending of a solo game says about progress, and where it leads.

All of it follows from what was stored when the game ended, so a reload brings the same news.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, Self

from webapp import scoring
from webapp.pages.players.figures import Figures
from webapp.pages.solo.sharing import Sharing
from webapp.rules import STANDARD
from webapp.scoring import GAMES_TO_RANK
from webapp.storage.games import earlier
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.learn import path
from webapp.storage.players import standings
from webapp.storage.players.models import Player
from webapp.storage.solo import daily
from webapp.web import days, visitor
from webapp.web.modes import Mode

MOST_BUTTONS = 3
SHORTEST_RUN = 3  # That is worth a flourish.
LEARNERS_GAMES = 20
HARD_SCORE, SMALL_LEVELS = 7, {"easy", "standard"}  # On the larger boards, seven is no bad score.
OFFER_EVERY = 3  # Hard games.

Button = Literal["new", "review", "share", "path"]


class Milestone(StrEnum):
    """The most important comes first."""

    GOOD = auto()
    RANKED = auto()
    FIRST_WIN_IN_FIVE = auto()
    FIRST_WIN = auto()
    FIRST_FIVE = auto()
    BETTER_RANK = auto()
    LONGEST_RUN = auto()


_TELLS_RANK = {Milestone.GOOD, Milestone.RANKED}


class News(StrEnum):
    """What is said where there is no milestone, again in order."""

    PATH = auto()
    CONSOLATION = auto()
    COUNTDOWN = auto()
    IMPROVING = auto()
    AVERAGE = auto()
    STREAK = auto()
    PRACTICE = auto()


@dataclass(frozen=True)
class Ending:
    news: Milestone | News | None
    figures: Figures | None  # After a rated game.
    rank: int | None
    buttons: list[Button]  # The main one first.
    could_be_ranked: bool  # A guest with enough games.
    asks_for_name: bool  # With a field and a button, where a link is otherwise enough.
    streak_at_stake: int | None  # In days. None once today's code has been played.
    sharing: Sharing

    @classmethod
    def of(cls, record: GameRecord, mode: Mode, player: Player) -> Self:
        figures = Figures.of(player, mode.level) if mode.is_rated and mode.level else None
        games = figures.tally.games if figures else 0
        offers_path = games <= LEARNERS_GAMES and _offers_path(record, player)
        news = _milestone(record, figures) or (News.PATH if offers_path else _news(record, figures))
        could_be_ranked = player.name is None and games >= GAMES_TO_RANK
        asks_for_name = could_be_ranked and (games % GAMES_TO_RANK == 0 or news in _TELLS_RANK)
        return cls(
            news,
            figures,
            _rank(figures, news) if figures else None,
            _buttons(record, offers_path)[: MOST_BUTTONS - asks_for_name],
            could_be_ranked,
            asks_for_name,
            daily.streak_while_waiting(player, visitor.now(), days.zone()),
            Sharing.of(record, Mode.of(record) if record.day else mode),
        )

    @property
    def is_milestone(self) -> bool:
        return isinstance(self.news, Milestone)


def _rank(figures: Figures, news: Milestone | News | None) -> int | None:
    """An ending stays on the board for days, so where it says "you are 2nd", that is counted afresh."""
    if figures.new_rank and news in _TELLS_RANK:
        return standings.rank_of(figures.level.key, float(figures.tally.average))
    return figures.new_rank


def _buttons(record: GameRecord, offers_path: bool) -> list[Button]:
    """A win leads to another game, or else to telling a friend. A loss leads to doing better."""
    has_one_attempt = Kind(record.kind).has_one_attempt
    order: list[Button]
    if not record.game.position.won:
        order = ["path", "review", "new", "share"]
    else:
        order = ["share", "review", "path"] if has_one_attempt else ["new", "review", "path", "share"]
    left_out = {"path": not offers_path, "new": has_one_attempt}
    return [button for button in order if not left_out.get(button)]


def _milestone(record: GameRecord, figures: Figures | None) -> Milestone | None:
    if figures is None:
        return _first(record, b"")
    before, mark = figures.scores[:-1], figures.level.good_average
    told = _already_told(record, before)
    if mark and figures.tally.is_good(mark) and not scoring.was_ever_good(told, mark):
        return Milestone.GOOD
    if len(told) < GAMES_TO_RANK <= figures.tally.games:
        return Milestone.RANKED
    if first := _first(record, before):
        return first
    if figures.new_rank:
        return Milestone.BETTER_RANK
    if mark and figures.streak.current >= SHORTEST_RUN:
        # A run is marked as it passes the longest before it, and not again as it grows.
        longest_before = scoring.run_of(figures.scores[: -figures.streak.current], mark).longest
        if figures.streak.current == max(SHORTEST_RUN, longest_before + 1):
            return Milestone.LONGEST_RUN
    return None


def _already_told(record: GameRecord, scores_before: bytes) -> bytes:
    """A resigned game has no ending, so the news of a resigned tenth waits for the next that has one."""
    unranked, since = scores_before[: GAMES_TO_RANK - 1], scores_before[GAMES_TO_RANK - 1 :]
    were_lost = since and all(score > record.rules.turns for score in since)
    return unranked if were_lost and earlier.were_resigned(record, len(since)) else scores_before


def _first(record: GameRecord, scores_before: bytes) -> Milestone | None:
    """Games of every kind count. The rated scores on this level spare most endings the search."""
    position, mark = record.game.position, record.level and record.level.good_average
    if not position.won:
        return None
    is_good = bool(mark and position.score <= mark)
    to_match = mark if mark and is_good else record.rules.turns
    if any(score <= to_match for score in scores_before) or (is_good and earlier.had_a_good_game(record)):
        return None
    if earlier.had_won(record):
        return Milestone.FIRST_FIVE if is_good else None
    return Milestone.FIRST_WIN_IN_FIVE if is_good else Milestone.FIRST_WIN


def _news(record: GameRecord, figures: Figures | None) -> News | None:
    if not record.game.position.won and not (figures and figures.tally.wins):
        return News.CONSOLATION
    if figures is None:
        return {Kind.DAILY: News.STREAK, Kind.PRACTICE: News.PRACTICE}.get(Kind(record.kind))
    if figures.tally.games_to_rank:
        return News.COUNTDOWN
    return News.IMPROVING if figures.is_improving else News.AVERAGE


def _offers_path(record: GameRecord, player: Player) -> bool:
    """To a learner, at their first hard game and every third after it, until they begin."""
    if not _was_hard(record.game.position.score, record.rules.turns, record.level_key):
        return False
    results = earlier.results(record, LEARNERS_GAMES)
    is_time = len(results) < LEARNERS_GAMES and sum(_was_hard(*each) for each in results) % OFFER_EVERY == 0
    return is_time and not path.progress(player).has_begun and not _is_good(player)


def _is_good(player: Player) -> bool:
    figures, mark = Figures.of(player, STANDARD), STANDARD.good_average
    return bool(figures and mark and figures.tally.is_good(mark))


def _was_hard(score: int, turns: int, level_key: str | None) -> bool:
    return score > turns or (score >= HARD_SCORE and level_key in SMALL_LEVELS)
