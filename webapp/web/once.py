"""Sending twice is sending once: a form that has been acted on gets its first answer again."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, Response, flash, request

from webapp.language import _
from webapp.storage.database.base import new_key
from webapp.storage.players import players, receipts
from webapp.storage.players.models import Receipt
from webapp.web import htmx, returning, visitor
from webapp.web.notices import Notice


class _SentBeforeError(Exception):
    pass


def init_app(app: Flask) -> None:
    for kind in (_SentBeforeError, visitor.OtherPlayerError):
        app.register_error_handler(kind, _change_nothing)


@contextmanager
def once(alone: bool = False) -> Iterator[Receipt]:
    """The transaction of a form that creates or deletes. Fill in the receipt, then return its `answer`."""
    with visitor.acting_browser(alone):
        receipt = Receipt(fingerprint=_fingerprint())
        if receipts.find(receipt.fingerprint):
            raise _SentBeforeError
        yield receipt
        receipts.keep(receipt, visitor.now())


def answer(receipt: Receipt) -> Response:
    return _go_with_notice(receipt.address, receipt.notice and str(Notice[receipt.notice].value))


def _change_nothing(_error: Exception) -> Response:
    """Look for a receipt first: a form that switched players names the wrong one when it is sent again."""
    if receipt := receipts.find(_fingerprint()):
        return answer(receipt)
    playing = players.playing_in(visitor.browser_key())
    if playing and playing.name:
        notice = _("This browser is now playing as {name}, so nothing was changed.", name=playing.name)
    else:
        notice = _("This browser is now playing as a guest, so nothing was changed.")
    return _go_with_notice(returning.page_that_asked(), notice)


def _go_with_notice(address: str, notice: str | None) -> Response:
    if notice:
        flash(notice)
    return htmx.go_to(address)


def _fingerprint() -> str:
    """Each rendering of a form has its own nonce. A post without one is never taken for a repeat."""
    fields = {"nonce": new_key()} | request.form.to_dict()
    return hashlib.sha256(json.dumps([visitor.browser_key(), request.path, fields]).encode()).hexdigest()
