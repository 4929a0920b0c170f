"""What two people do in a match, without JavaScript."""

DEFAULTS = {"format": "classic", "level": "standard", "rounds": "2", "by_hand": "no"}  # The form remembers.
MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1112", "1113", "1114"]


def start(visitor, first="heron", second="otter", **terms):
    """Start a match under typed names, and return its address."""
    visitor.get("/hotseat")
    page = visitor.press("Start", name=[first, second], **DEFAULTS | terms)
    return page.response.request.path


def invitation(page):
    return page.texts("#link")[0]


def meet(host, friend, first="heron", second="otter", **terms):
    """Start a match on two screens. Both are left on its page."""
    address = start(host, first, "", screens="2", **terms)
    friend.get(invitation(host.page))
    friend.press("Join the match", name=second)
    host.get(address)
    return address


def move(visitor, address, button, **typed):
    """Look at the match again, and then move."""
    visitor.get(address)
    return visitor.press(button, **typed)


def hide(visitor, *codes):
    for code in codes:
        visitor.press("Hide the code", secret=code)
        visitor.press("Ready")
    return visitor.page


def reply(visitor, black, white):
    return visitor.press("Reply", black=black, white=white)


def play_classic(visitor, first="heron", second="otter", needing=(3, 2), **terms):
    """A whole match in which the two need these many guesses, 10 for none. Returns its address."""
    address = start(visitor, first, second, **terms)
    finish_classic(visitor, needing)
    return address


def finish_classic(visitor, needing=(3, 2)):
    for guesses in reversed(needing):
        hide(visitor, "1234")
        visitor.guess(*[*MISSES[: guesses - 1], "1234"][:9])
        if "Next round" in visitor.page.text:
            visitor.press("Next round")


def leave(visitor, button):
    visitor.follow("Leave the match")
    return visitor.press(button)


def turn(page):
    return page.texts("#turn")[0]


def score(page):
    """The score sheet's names and totals."""
    (first, *_, points), (second, *_, against) = table(page, ".score-sheet")
    return f"{first} {points} – {against} {second}"


def played(page):
    return page.texts(".played > .sr")


def buttons(page):
    return page.texts("main button, main a.button")


def table(page, selector="table"):
    rows = page.soup.select(f"{selector} tbody tr")
    return [[page.read(cell) for cell in row.select("th, td")] for row in rows]
