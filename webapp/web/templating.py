"""The names and filters that every template can use."""

from flask import Flask
from jinja2 import StrictUndefined

from webapp import scoring
from webapp.jobs.process import worker
from webapp.rules import BOUNDS, LEVELS, Feedback, feedback, fits, spaced
from webapp.storage.database.base import new_key
from webapp.web import days, forms, links, navigation, paging
from webapp.wording import examples, games, hints, steps


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.globals.update(
        BOUNDS=BOUNDS,
        LEVELS=LEVELS,
        GAMES_TO_RANK=scoring.GAMES_TO_RANK,
        Feedback=Feedback,
        board_name=games.board_name,
        consolation=games.consolation,
        feedback=feedback,
        fits=fits,
        outcome=games.outcome,
        good_average=lambda level: level and level.good_average,  # A custom board has no level.
        hint_words=hints,
        link_for_others=links.for_others,
        lacks_solvers=lambda: worker.lacks_numba,
        new_key=new_key,
        page_url=paging.page_url,
        reply_in_words=examples.reply_in_words,
        rules_in_a_line=games.rules_in_a_line,
        rules_fields=forms.rules_fields,
        sections=navigation.sections,
        worked_examples=examples.worked_examples,
        step_words=steps,
    )
    app.jinja_env.filters.update(
        average=scoring.show_average,
        day=days.in_words,
        spaced=spaced,
    )
