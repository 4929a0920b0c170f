"""Takes visitors to every page, and through the states that no link leads to."""

from urllib.parse import urlencode

from tests.hosting.crawling import crawl
from tests.hosting.sample import Sample
from tests.pages.groups.lesson import Lesson
from tests.pages.learn.learner import Learner
from tests.pages.matches import moves
from tests.solving import do_all_background_work, late, patient_pages
from tests.visitor import HTMX, Visitor
from webapp.jobs.answers import Delay
from webapp.path.stages import STAGES

NAMES = ("Ada", "Bén 李", "Cy", "heron", "lynx", "otter")
TITLE = "Maths club"

_STUCK = "/solver/help?rows=1122-0-0+1344-4-0"
_ADDRESSES = (
    *("/challenge/custom", "/learn/puzzle/5?step=1&aside=yes", "/leaderboard/two-players?more=yes"),
    *("/solver/help?rows=1122-1-0+1344-0-1", "/solver/help?guess=1122", "/solver/help?rows=1122-4-0"),
    *(_STUCK, f"{_STUCK}&secret=3632", f"{_STUCK}&enter=yes", f"{_STUCK}&edit=2", f"{_STUCK}&step=1"),
    *("/solver/break?strategy=genetic", "/solver/break?secret=3632&rows=1122-1-0", "/solver?pegs=10"),
    *(
        "/solver/break?rows=1122-4-0",
        "/solver/break?rows=1122-0-0&secret=3632",
        "/hotseat/print?level=bulls-and-cows",
    ),
    *("/nowhere", "/daily/999", "/games/none", "/?level=none", "/leaderboard?page=0", "/language"),
)


def tour(app, clock):
    with patient_pages():
        for address in ("/leaderboard/two-players", "/daily/1/boards"):  # While they are empty.
            Visitor(app).get(address)
        sample = Sample(app, clock)
        for part in (_play_alone, _walk_the_path, _ask_for_help, _play_by_hand, _play_apart, _run_a_group):
            part(lambda: Visitor(app))
        _compare_strategies(Visitor(app))
        sample.ben.get("/player/code")
        sample.ben.press("Get a new code")
        starts = [(who, address) for who, address, _ in sample.shown]
        requests = crawl(app, sample.browsers, starts, pages_of_a_kind=1)
        for request in requests:
            if request.method == "GET":
                sample.browsers[request.who].fetch(f"{request.path}?{urlencode(request.query)}")
        clock.advance(days=60)  # Invitations run out, and matches can be claimed.
        for who, address in starts:
            for visitor in {sample.browsers[who], sample.ada}:
                visitor.get(address)


def _play_alone(new_visitor):
    player = new_visitor()
    for address in ("/player", "/leaderboard", "/player/device", *_ADDRESSES):
        player.get(address)
    player.begin("3632", "1122", "1122", "12", "7777", "1111", "1211", "2211", "3632")
    key = player.game_key
    for address in (f"/games/{key}", f"/games/{key}/review", "/learn/figures", f"/learn/mistakes/{key}/2"):
        asked = player.get(address)
    for guess in ("1121", "1344", "3632"):
        player.press("Guess", on=asked, guess=guess)
    player.begin("3632", "1122")
    player.press("Guess", guess="3456", headers=HTMX)
    player.get("/")
    player.press("New game")
    player.press("Resign")
    for score in (10, 5, 5, 6, 5, 4, 4, 3):
        player.finish(score)
    player.get(f"/games/{player.finish(3, 'super')}/review")
    for name in (" ", "Ada"):
        player.get("/player/name")
        player.press("Take this name", name=name)
    player.recover("0000")
    player.post("/", {})


def _walk_the_path(new_visitor):
    """Each task is first answered wrongly."""
    learner = Learner(new_visitor())
    for key, stage in STAGES.items():
        learner.begin(key)
        for _ in stage.tasks:
            if stage.tasks[0].kind != "game":
                learner.answer(is_right=False)
                if learner.outcome == "mending":
                    learner.answer()
                if not learner.stars:
                    learner.go_on()
            while not learner.stars and learner.outcome in {"open", "mending"}:
                learner.answer()
            if learner.stars:
                break
            learner.go_on()
        learner.finish()
        learner.visitor.get("/learn")


def _ask_for_help(new_visitor):
    player = new_visitor()
    board = player.begin("3632", "1122", "1344", "3526", address="/?level=standard&practice=yes")
    fields = board.form("Guess")[1] | {"guess": "1234", "ticks_submit": "✓"}
    player.post("/learn/ticks", fields)
    for page in (board, player.get("/learn/puzzle?grade=hard")):
        links = page.tree.css("[id^=help-open]")
        while links:
            links = player.get(links[0].attributes["href"]).tree.css("#help-next, #help-guess")
    player.get("/solver/help?rows=1122-1-0+1344-0-1+3526-1-2")
    player.get("/learn/puzzle/5")
    player.guess("1111")
    for delay in Delay:
        with late(delay):
            player.get("/solver/break?strategy=knuth&seed=1")


def _play_by_hand(new_visitor):
    """A reply is wrong, is corrected too late, and the round is played again."""
    pair = new_visitor()
    moves.play_classic(pair, needing=(2, 10))
    address = moves.start(pair, "Ada", by_hand="yes")
    pair.press("Ready")
    for guess, black, white in (("1122", 0, 0), ("1344", 3, 1), ("", 4, 0)):
        if guess:
            pair.guess(guess)
        moves.reply(pair, black, white)
        if guess == "1122":
            pair.get(pair.page.attributes("a.correct")["href"])
            pair.get(address)
    if "Stop and reveal" in moves.buttons(pair.page):
        pair.press("Stop and reveal")
    pair.press("Reveal", secret="1344")
    pair.press("Yes, it is")
    moves.leave(pair, "Abandon the match")


def _play_apart(new_visitor):
    host, friend = new_visitor(), new_visitor()
    address = moves.meet(host, friend, format="duel", rounds="1")
    for player, button, typed in (
        (host, "Hide the code", {"secret": "1234"}),
        (friend, "Hide the code", {"secret": "6543"}),
        (host, "Guess", {"guess": "6543"}),
        (friend, "Guess", {"guess": "1122"}),
        (host, "Rematch", {}),
    ):
        moves.move(player, address, button, **typed)
        (friend if player is host else host).get(address)
    friend.get(host.page.response.request.path)

    address = moves.meet(host, friend, by_hand="yes")
    for player, button, typed in (
        (friend, "Guess", {"guess": "1122"}),
        (host, "Reply", {"black": 2, "white": 0}),
        (friend, "Guess", {"guess": "2211"}),
        (host, "Reply", {"black": 4, "white": 0}),
        (host, "Reveal", {"secret": "1111"}),
    ):
        moves.move(player, address, button, **typed)
        (friend if player is host else host).get(address)
    friend.follow("Leave the match")

    moves.start(host, "heron", "", screens="2")
    link = moves.invitation(host.page)
    friend.get(link)
    friend.press("Join the match")
    new_visitor().get(link)

    moves.start(host, "", "", rival="knuth")
    form = host.page
    for code in ("1234", "4321"):
        host.press("Hide the code", on=form, secret=code)
    for delay in Delay:
        with late(delay):
            host.press("Next guess", on=host.get(form.response.request.path))


def _run_a_group(new_visitor):
    lesson = Lesson(new_visitor, title=TITLE)
    heron, otter = lesson.join("heron"), lesson.join("otter")
    for page in ("/leaderboard", "/settings"):
        lesson.owner.get(lesson.home + page)
    lesson.owner.press("Close the door")
    asking = lesson.ask_for("otter")
    asking.get(f"{lesson.link}?again")
    lesson.start()
    lesson.solve(heron, 2)
    lesson.play(otter, "1122")
    lesson.room()
    lesson.end()
    for member in (heron, otter):
        for page in ("", "/rounds/1", "/leaderboard?more=yes", "/settings"):
            member.get(lesson.home + page)
    heron.get(f"{lesson.home}/rounds/1")
    heron.follow("otter")
    lesson.start(secret="1234")
    lesson.owner.press("Not them")
    asking.get(lesson.home)
    lesson.owner.get("/groups")
    heron.get(lesson.link)
    lesson.open_member("heron")
    lesson.leave(heron)


def _compare_strategies(player):
    player.get("/solver/compare?digits=4&pegs=4")
    address = player.press("Compare", strategy=["best", "genetic"], digits=4, games=20).response.request.path
    player.get("/solver/compare")
    do_all_background_work(player.app)
    player.get(address)
