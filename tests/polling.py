"""Asking for news as a waiting page does, for a `Visitor` or a `RemoteVisitor`."""

import html
import json
import re
from urllib.parse import urlencode

_POLLER = re.compile(r"""id="poller"[^>]* hx-get="([^"]*)" hx-vals='([^']*)'""")


def is_polling(page):
    return _POLLER.search(page.html) is not None


def poll(visitor, page=None):
    """The answer to the poller in `page`, or in the open page, which stays the open one."""
    address, values = _POLLER.search((page or visitor.page).html).groups()
    joint = "&" if "?" in address else "?"
    return visitor.fetch(html.unescape(address) + joint + urlencode(json.loads(values)))
