"""Reading what forms and addresses send, and drawing a form again with the reason for refusing it."""

import re
import unicodedata
from collections.abc import Mapping

from flask import Response, abort, make_response, render_template

from webapp.language import _, listed
from webapp.rules import BOUNDS, LEVELS, STANDARD, Level, Rules, out_of_bounds

CUSTOM = "custom"


def render(template: str, reason: object = None, **context: object) -> Response:
    """A page with a form. Given the `reason` why its post was refused, the status is 422."""
    return make_response(render_template(template, reason=reason, **context), 422 if reason else 200)


def whole_number(text: str | None) -> int | None:
    """A number small enough for any database column, or None."""
    found = re.fullmatch(r"\d{1,9}", unicodedata.normalize("NFKC", text or "").strip())
    return int(found[0]) if found else None


def is_on(text: str | None) -> bool:
    return (text or "").strip().lower() in {"1", "on", "yes", "true"}


def read_level(fields: Mapping[str, str]) -> Level:
    key = "-".join(fields.get("level", "").lower().split()) or STANDARD.key
    if key not in LEVELS:
        names = listed(level.name for level in LEVELS.values())
        abort(404, _("There is no such level. The levels are {names}.", names=names))
    return LEVELS[key]


def read_rules(fields: Mapping[str, str]) -> tuple[Level | None, Rules]:
    """A named level, or a custom board's rules. Raises RuleError for a board that cannot be."""
    if fields.get("level") != CUSTOM:
        level = read_level(fields)
        return level, level.rules
    sizes = {}
    for name in BOUNDS:
        size = whole_number(fields.get(name, str(getattr(STANDARD.rules, name))))
        if size is None:
            raise out_of_bounds(name, f"“{fields[name][:20]}”")
        sizes[name] = size
    return None, Rules(sizes["digits"], sizes["pegs"], is_on(fields.get("repeats", "yes")), sizes["turns"])


def rules_fields(level: Level | None, rules: Rules) -> dict[str, str]:
    """The fields from which `read_rules` gets these rules back."""
    if level:
        return {"level": level.key}
    sizes = {name: str(getattr(rules, name)) for name in BOUNDS}
    return {"level": CUSTOM, **sizes, "repeats": "yes" if rules.repeats else "no"}
