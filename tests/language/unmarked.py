"""Finds English that no message holds, in every branch of a template."""

import re

from bs4 import BeautifulSoup
from jinja2 import Environment, nodes

READ_ALOUD = ("alt", "aria-label", "aria-description", "label", "placeholder", "title")
SAME_IN_ANY_LANGUAGE = re.compile(r"Codebreaker|CSV|QR|https?://\S*|pegs-$")
WORD = re.compile(r"[^\W\d_]{2,}")
# A capital and a small letter begin a label or a sentence, but also the name of a header.
PROSE = re.compile(r"\s*[A-Z][a-z]+\b(?!-[A-Z])")


def in_template(source):
    environment = Environment()
    html = "".join(text if kind == "data" else "" for _, kind, text in environment.lex(source))
    soup = BeautifulSoup(html, "html.parser")
    shown = [*soup.stripped_strings, *(tag[name] for name in READ_ALOUD for tag in soup.select(f"[{name}]"))]
    strings = [text for text in _strings(environment.parse(source)) if PROSE.match(text)]
    return [text for text in shown + strings if WORD.search(SAME_IN_ANY_LANGUAGE.sub("", text))]


def _strings(node):
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    is_message = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in {
        "_",
        "ngettext",
        "pgettext",
    }
    for child in node.kwargs if is_message else node.iter_child_nodes():
        yield from _strings(child)
