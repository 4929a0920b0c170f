"""The names and filters that every template can use."""

import functools

from flask import Flask

from webapp import scoring
from webapp.pages import forms, play, sharing, visitor, wording
from webapp.rules import BOUNDS, LEVELS, Feedback, feedback, spaced
from webapp.storage.models import new_key

DRAWINGS_REMEMBERED = 2048


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        BOUNDS=BOUNDS,
        LEVELS=LEVELS,
        GAMES_TO_RANK=scoring.GAMES_TO_RANK,
        Feedback=Feedback,
        board_name=wording.board_name,
        feedback=feedback,
        game_title=wording.game_title,
        new_key=new_key,
        page_url=forms.page_url,
        play_url=play.url,
        roster=visitor.roster,
        rules_fields=forms.rules_fields,
        share_text=sharing.text,
    )
    app.jinja_env.filters.update(
        average=scoring.show_average,
        counted=wording.counted,
        day=wording.day,
        duration=wording.duration,
        in_words=wording.in_words,
        ordinal=wording.ordinal,
        # For a macro that depends on nothing but its arguments, and is drawn with the same ones often.
        remembered=functools.lru_cache(DRAWINGS_REMEMBERED),
        spaced=spaced,
    )
