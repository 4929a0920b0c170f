"""What matches leave behind: past rounds, the leaderboard and head-to-head records."""

import math

from flask import abort, render_template

from webapp.pages import forms, visitor
from webapp.pages.hotseat import access, views
from webapp.storage import match_records
from webapp.storage.leaderboard import PAGE_SIZE
from webapp.storage.match_records import head_to_head

__all__ = ["head_to_head", "leaderboard", "past_round"]


def past_round(key: str, place: int) -> str:
    """`place` counts replayed rounds too."""
    pad = views.Pad.of(access.load_visible(key))
    if place > len(pad.rounds) or not pad.rounds[place - 1].over:
        abort(404, "This match has no such finished round.")
    return render_template("hotseat/round.html", pad=pad, round=pad.rounds[place - 1])


def leaderboard() -> str:
    number, viewer = forms.page_number(), visitor.viewer()
    page = match_records.page(number, viewer.id if viewer else None)
    if number > 1 and not page.entries:
        abort(404, "The leaderboard has no such page.")
    pages = math.ceil(page.players / PAGE_SIZE)
    return render_template("hotseat/leaderboard.html", page=page, number=number, pages=pages)
