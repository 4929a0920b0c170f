"""What any board says about a post that it did not take."""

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
    """A refused guess, to give back. A maker's code is another field, and never returns."""
    return request.form.get("guess", "")[:_ECHOED_CHARACTERS]


def tapped_pegs() -> dict[str, int | None]:
    """A posted reply by colour, also a partial or impossible one, so that it can be given back."""
    return {colour: forms.whole_number(request.form.get(colour)) for colour in Feedback._fields}
