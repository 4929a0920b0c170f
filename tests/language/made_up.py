"""A made-up language: English with every letter accented, and a third longer. It can be read back."""

import re
import string

from babel.messages import Catalog
from selectolax.lexbor import LexborHTMLParser
from werkzeug import Request, Response

from scripts.catalogues import source_messages
from tests.language.unmarked import READ_ALOUD

# Kazakh has dates and lists in another script, and numbers with no point, so English ones stand out.
CODE = "kk"
_ACCENTED, _PADDING = "áƀçđēƒĝĥíĵķļṁñóṗɋŕšţúṽŵẋýž", "ə"
_LETTERS = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())
_BACK = str.maketrans(_ACCENTED + _ACCENTED.upper(), string.ascii_letters, _PADDING)

_READ = (*READ_ALOUD, "data-share", "data-in-words")
_NOT_WORDS = "script, [translate=no], [lang=en], #recovery-code"
# Addresses, the game's name, file types, sizes of boards, codes, and the authors of published figures.
_IN_ANY_LANGUAGE = re.compile(
    r"https?://\S+|localhost\S*|Codebreaker|CSV|\dx\d|\b\d*[AB][\dAB]*\b|\([\w/-]+( & \w+)?( \d{4})?\)(?=\.)"
)
_ENGLISH = re.compile(r"[A-Za-z]{2}|\d\.\d|\b1,?296\b")


def catalogue():
    made = Catalog(CODE, fuzzy=False)
    for each in filter(lambda each: each.id, source_messages()):
        translation = tuple(map(_accented, each.id)) if each.pluralizable else _accented(each.id)
        made.add(each.id, translation, each.locations, context=each.context)
    return made


def _accented(message):
    parts, length = re.split(r"(\{\w+\}|</?[ab]>)", message), 0
    for index in range(0, len(parts), 2):
        longer = ""
        for character in parts[index]:
            longer += character.translate(_LETTERS)
            length += 1
            if length >= 3 and character.isalpha():
                longer, length = longer + _PADDING, length - 3
        parts[index] = longer
    return "".join(parts)


class Interpreter:
    """Notes each of an app's answers in this language, and gives it to the `Visitor` in English."""

    def __init__(self, wsgi_app):
        self.wsgi_app, self.answers, self.paths = wsgi_app, [], set()

    def __call__(self, environ, start_response):
        request = Request(environ)
        if not request.user_agent.string.startswith("Werkzeug"):
            return self.wsgi_app(environ, start_response)
        self.paths.add(request.path)
        response = Response.from_app(self.wsgi_app, environ | {"HTTP_ACCEPT_LANGUAGE": CODE}, buffered=True)
        if response.mimetype == "text/html" and not response.location:
            html = response.get_data(as_text=True)
            self.answers.append((request, html))
            response.set_data(re.sub(r"(?<=\d),(?=\d\d\b)", ".", html.translate(_BACK)))
        return response(environ, start_response)


def english_in(html):
    """Words that no message held, numbers written the English way, and placeholders that got no value."""
    tree = LexborHTMLParser(html)
    for node in tree.css(_NOT_WORDS):
        node.decompose()
    texts = [
        *tree.root.text(separator="\n").split("\n"),
        *(node.attributes[name] or "" for name in _READ for node in tree.css(f"[{name}]")),
        *(node.attributes["content"] for node in tree.css("[name=description], [property='og:title']")),
    ]
    return {text.strip() for text in set(texts) if _ENGLISH.search(_IN_ANY_LANGUAGE.sub("", text))}
