"""A rival's guesses. Its page asks for them one at a time, so a restart loses none and no thread waits."""

import zlib
from collections.abc import Iterator

from flask import Response, request
from werkzeug.exceptions import Forbidden, NotFound

from webapp.jobs.answers import NotReadyError
from webapp.match import Match
from webapp.match.moves import GuessCode
from webapp.pages.matches import access, blueprint, playing
from webapp.pages.matches.page import PageOptions
from webapp.solvers.rivals import Rival, next_guess
from webapp.storage.matches import matches
from webapp.web import forms, htmx, visitor, waiting


@blueprint.post("/<key:key>/rival")
def rival_turn(key: str) -> Response:
    """The rival's next guess, or with `skip` all of them until it is the player's turn."""
    try:
        record, _ = access.load_visible(key)
    except (Forbidden, NotFound):
        return access.go_to_match(key)  # A full page load shows the error, and stops the asking.
    match, is_skipping = record.match, forms.is_on(request.form.get("skip"))
    guesses, delay = [], None
    if record.rival and (is_skipping or forms.whole_number(request.form.get("moves")) == len(match.moves)):
        try:
            for guess in _guesses(record.rival, match, key):
                guesses.append(guess)
                if not is_skipping:
                    break
        except NotReadyError as late:
            delay = late.delay
    with visitor.acting_browser():
        seated = access.lock_own(key)
        if seated.record.match.moves == match.moves:  # Else another tab was quicker.
            for guess in guesses:
                matches.play(seated.record, guess, visitor.now())
    if delay or htmx.wants_fragment():
        return playing.draw(seated, PageOptions(delay=delay, skipping=is_skipping and delay is not None))
    return access.go_to_match(key)


def seed_for(key: str, match: Match) -> int:
    """One for each round, and the same whenever and wherever it is asked for."""
    return zlib.crc32(f"{key} {len(match.rounds)}".encode())


def _guesses(rival: Rival, match: Match, key: str) -> Iterator[GuessCode]:
    """Outside the lock, since a solver may run."""
    rules, seed = match.terms.rules, seed_for(key, match)
    while (seat := match.rival_to_guess) is not None:
        question = (rival.key, rules, match.round.position(seat).history, seed)
        code = (
            waiting.ask(rules, next_guess, *question) if rival.needs_numba(rules) else next_guess(*question)
        )
        yield (guess := GuessCode(seat, code))
        match = match.play(guess)
