"""How a board answers a refused post: with a status, a reason, and what was typed."""

from dataclasses import dataclass

from flask import request

from webapp.rules import Feedback
from webapp.web import forms

_ECHOED_CHARACTERS = 60


@dataclass(frozen=True)
class Remark:
    status: int = 200
    reason: str = ""
    typed: str = ""


def typed_guess() -> str:
    """A refused guess, to show again. A hidden code is posted as `secret`, and is never echoed."""
    return request.form.get("guess", "")[:_ECHOED_CHARACTERS]


def tapped_pegs() -> dict[str, int | None]:
    """A posted reply by colour, also a partial or impossible one, so that it can be given back."""
    return {colour: forms.whole_number(request.form.get(colour)) for colour in Feedback._fields}
