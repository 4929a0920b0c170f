"""Which language a request is answered in, and messages in templates."""

import re
from functools import lru_cache

from flask import Blueprint, Flask, Response, abort, request, url_for
from markupsafe import Markup, escape
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from webapp import language
from webapp.language import ENGLISH, catalogues, messages
from webapp.language.catalogues import Language
from webapp.storage.players.guests import COOKIE_LIFETIME
from webapp.web import htmx, prefix, returning

COOKIE = "codebreaker_language"

_TAGS = re.compile(r"&lt;([ab])&gt;(.*?)&lt;/\1&gt;")

blueprint = Blueprint("language", __name__)


def init_app(app: Flask) -> None:
    app.before_request(_speak_readers_language)
    app.teardown_request(_speak_english)
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(_=gettext, ngettext=ngettext, pgettext=pgettext)
    app.jinja_env.globals.update(readers_language=language.current.get, languages=catalogues.languages)
    app.jinja_env.filters.update(
        bdi=Markup("<bdi>{}</bdi>").format,
        decimal=language.decimal,
        duration=language.duration,
        listed=language.listed,
        number=language.number,
        ordinal=language.ordinal,
        percent=language.percent,
        spelled=language.spelled,
    )


@blueprint.post("/language")
def choose() -> Response:
    chosen = request.form.get("language", "").lower()
    if chosen not in catalogues.languages():
        abort(400, language._("The game does not speak that language."))
    response = htmx.go_to(returning.on_this_site(request.form.get("back")) or url_for("play.board"))
    response.set_cookie(
        COOKIE, chosen, COOKIE_LIFETIME, path=prefix.cookie_path(), secure=request.is_secure, samesite="Lax"
    )
    return response


def _speak_readers_language() -> None:
    chosen = request.cookies.get(COOKIE, "")[:20]
    language.current.set(preferred(request.headers.get("Accept-Language", "")[:200], chosen))


def _speak_english(_error: BaseException | None) -> None:
    language.current.set(ENGLISH)


@lru_cache(maxsize=256)
def preferred(accept_language: str, chosen: str = "") -> Language:
    """The chosen one, or the first that the browser lists and we have, as the browser's region writes it.

    Werkzeug's `best_match` gets `de-DE,en;q=0.8` wrong.
    """
    known = catalogues.languages()
    candidates = [chosen] if chosen in known else known
    for tag, quality in parse_accept_header(accept_language, LanguageAccept):
        wanted = tag.lower().replace("_", "-")
        relatives = [each for each in candidates if each.partition("-")[0] == wanted.partition("-")[0]]
        if quality and relatives:
            found = known[wanted if wanted in relatives else relatives[0]]
            return found.as_in(wanted) if re.fullmatch(r"\w+-\w+", wanted) else found
    return known.get(chosen, ENGLISH)


def gettext(message: str, /, **values: object) -> Markup:
    return _as_markup(language.current.get().translations.gettext(message), values)


def pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _as_markup(language.current.get().translations.pgettext(context, message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    return _as_markup(messages.plural_form(singular, plural, count), values | {"count": count})


def _as_markup(text: str, values: dict[str, object]) -> Markup:
    return Markup(messages.fill(_escaped(text), values, escape)) if values else _escaped(text)


@lru_cache(maxsize=4096)
def _escaped(text: str) -> Markup:
    """A translation is text, but for <b>…</b>, and <a>…</a>, which leads to the value `href`."""
    tags = {"b": "<strong>{}</strong>", "a": '<a href="{{href}}">{}</a>'}
    return Markup(_TAGS.sub(lambda found: tags[found[1]].format(found[2]), str(escape(text))))
