"""Every use of a message in the source, found without Babel, so that its extractor is checked too."""

import ast
import re
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, nodes

from scripts.catalogues import ROOT

# How many of each function's first arguments are text for the catalogue.
TEXTS = {"_": 1, "gettext": 1, "Message": 1, "pgettext": 2, "ngettext": 2, "PluralMessage": 2}
SCRIPT_CALL = re.compile(r'\b_\(\s*(?:"((?:[^"\\]|\\.)*)"\s*(?:,\s*\{([^{}]*)\}\s*)?\)|(.*))')


class Use(NamedTuple):
    place: str
    function: str
    texts: tuple  # None for each that is no plain string.
    values: frozenset | None  # None if they are not spelled out.

    @property
    def context(self):
        return self.texts[0] if self.function == "pgettext" else None

    @property
    def forms(self):
        return self.texts[1:] if self.function == "pgettext" else self.texts


def _read(folder, pattern):
    return {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in (ROOT / folder).rglob(pattern)
    }


@cache
def modules():
    """All but those that define the functions."""
    machinery = {"webapp/language/catalogues.py", "webapp/language/messages.py", "webapp/web/translating.py"}
    return {name: ast.parse(text) for name, text in _read("webapp", "*.py").items() if name not in machinery}


@cache
def templates():
    return {name: (text, Environment().parse(text)) for name, text in _read("templates", "*.html").items()}


@cache
def uses():
    scripts = _read("static/js", "*.js")
    del scripts["static/js/language.js"]
    return [
        *(use for name, tree in modules().items() for use in in_module(name, tree)),
        *(use for name, (_, tree) in templates().items() for use in in_template(name, tree)),
        *(use for name, text in scripts.items() for use in in_script(name, text)),
    ]


def called(node):
    """The last name of what a Python call calls."""
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def in_module(name, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (function := called(node)) in TEXTS:
            texts = [
                arg.value if isinstance(arg, ast.Constant) else None for arg in node.args[: TEXTS[function]]
            ]
            values = frozenset(keyword.arg for keyword in node.keywords)
            yield Use(f"{name}:{node.lineno}", function, tuple(texts), None if None in values else values)


def in_template(name, tree):
    for node in tree.find_all(nodes.Call):
        if (function := getattr(node.node, "name", None)) in TEXTS:
            texts = [
                arg.value if isinstance(arg, nodes.Const) else None for arg in node.args[: TEXTS[function]]
            ]
            values = None if node.dyn_kwargs else frozenset(keyword.key for keyword in node.kwargs)
            yield Use(f"{name}:{node.lineno}", function, tuple(texts), values)


def in_script(name, text):
    for found in SCRIPT_CALL.finditer(text):
        place = f"{name}:{text.count(chr(10), 0, found.start()) + 1}"
        values = frozenset(re.findall(r"(?:^|,)\s*(\w+)\s*(?=[:,]|$)", found[2] or ""))
        yield Use(place, "_", (found[1],), values if found[3] is None else None)
