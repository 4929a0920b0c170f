"""The names, filters and macros that every template can use."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from flask import Flask
from jinja2 import StrictUndefined
from jinja2.runtime import Macro

from webapp import language, scoring
from webapp.jobs.process import worker
from webapp.path import stages, tasks
from webapp.review.grades import MOST_SHORTFALL
from webapp.rules import BOUNDS, LEVELS, SYMBOLS, Feedback, feedback, fits, spaced
from webapp.solvers.catalogue import STRATEGIES
from webapp.storage.database.base import new_key
from webapp.web import days, forms, links, navigation, paging
from webapp.wording import examples, games, hints, path, reviews, steps

# Nearly every page uses their macros, so none has to import them. Each may use those before it.
CACHED_MACROS = "board/_pegs.html"
SHARED_MACROS = ("parts/_parts.html", CACHED_MACROS, "board/_board.html", "parts/_solving.html")


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.globals.update(
        BOUNDS=BOUNDS,
        LEVELS=LEVELS,
        GAMES_TO_RANK=scoring.GAMES_TO_RANK,
        MOST_SHORTFALL=MOST_SHORTFALL,
        STAGES=stages.STAGES,
        STRATEGIES=STRATEGIES,
        TEACHING=path.TEACHING,
        Feedback=Feedback,
        board_name=games.board_name,
        consolation=games.consolation,
        crosses=tasks.crosses,
        earned_pegs=tasks.earned_pegs,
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
        review_words=reviews,
        rules_in_a_line=games.rules_in_a_line,
        rules_fields=forms.rules_fields,
        sections=navigation.sections,
        show_gap=scoring.show_gap,
        step_words=steps,
        worked_examples=examples.worked_examples,
        why_these_pegs=examples.why_these_pegs,
    )
    app.jinja_env.filters.update(
        average=scoring.show_average, bits=math.log2, day=days.in_words, spaced=spaced, unbroken=_unbroken
    )
    for name in SHARED_MACROS:
        for key, each in vars(app.jinja_env.get_template(name).module).items():
            if isinstance(each, Macro):
                app.jinja_env.globals[key] = _cached(each) if name == CACHED_MACROS else each


def _cached(macro: Macro) -> Callable[..., str]:
    draw = lru_cache(maxsize=4096)(lambda _language, *args, **kwargs: macro(*args, **kwargs))
    return lambda *args, **kwargs: draw(language.current.get(), *args, **kwargs)


def _unbroken(text: str) -> str:
    """Keeps each code on one line: half of `1 3 4 4` at a line's end reads as another code."""
    return re.sub(rf"(?<=\b[{SYMBOLS}]) (?=[{SYMBOLS}]\b)", "\N{NO-BREAK SPACE}", text)
