"""What puzzles and mistakes share: a position to answer, with help a step at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Response

from webapp.rules import Position
from webapp.web import returning, waiting
from webapp.web.helping import Help
from webapp.web.remarks import Remark


@dataclass(frozen=True)
class TriedCode:
    """The one move of an exercise."""

    text: str


def read_move(form: Mapping[str, str]) -> TriedCode:
    return TriedCode(form.get("guess", ""))


def help_with(position: Position, address: str) -> Help:
    return Help.asked_for(position, address, target="#exercise")


def draw(fragment: str, address: str, remark: Remark, **context: Any) -> Response:
    """templates/learn/_exercise.html says what the context must hold."""
    returning.remember(address)
    context |= {"address": address, "remark": remark}
    return waiting.render("learn/exercise.html", fragment, remark.status, **context)
