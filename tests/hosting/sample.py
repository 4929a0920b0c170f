"""A small site with something of every kind in it, made by playing.

`python -m tests.hosting.sample` keeps it in formats/, under today's format. Run that after adding a
migration, and leave the older files alone: every later version must open them.
"""

import json
import tempfile
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from tests.conftest import Clock
from tests.pages.groups.lesson import CODE, Lesson
from tests.pages.learn.learner import Learner
from tests.pages.matches import moves
from tests.solving import patient_pages
from tests.visitor import Visitor
from webapp.app import create_app
from webapp.jobs import background
from webapp.settings import Settings
from webapp.storage import database
from webapp.storage.database import backups, engines, schema
from webapp.web.visitor import COOKIE

FORMATS = Path(__file__).with_name("formats")


class Sample:
    """Besides the data, it notes what each browser must find there ever after."""

    def __init__(self, app, clock):
        self.browsers = {name: Visitor(app) for name in ("ada", "ben", "guest", "wiped")}
        self.ada, self.ben, self.guest, self.wiped = self.browsers.values()
        self.shown, self.endings = [], []
        self.recovery_code = self.ada.take_name("Ada")
        self.ben.take_name("Bén 李")
        self._play_dailies(clock)
        self._play_levels()
        self._play_challenges()
        self._play_matches()
        self._play_on_two_screens()
        self._play_in_a_group()
        self._invite_another_device()
        self._learn()
        self._compare_solvers()
        while background.of(app).do_some_work():
            clock.advance(seconds=1)
        self._note(self.guest, "Ada", "Bén 李", "4.40", at="/leaderboard")
        self.now = clock.now

    def notes(self):
        return {
            "now": self.now.isoformat(),
            "cookies": {name: each.client.get_cookie(COOKIE).value for name, each in self.browsers.items()},
            "recovery_code": self.recovery_code,
            "shown": self.shown,
            "endings": self.endings,
        }

    def _play_dailies(self, clock):
        self.ada.get("/daily")
        self._give_up(self.ada)
        clock.advance(days=2)
        for visitor, address in ((self.ben, "/daily/2"), (self.ada, "/daily")):
            visitor.get(address)
            self._give_up(visitor)

    def _give_up(self, visitor):
        if not visitor.guess("1122").soup.select("#result"):
            visitor.press("Give up")
            visitor.press("Resign")
        self._note(visitor, *visitor.page.texts("#outcome span"), "Guess 1: 1 1 2 2")

    def _play_levels(self):
        for score in (3, 4, 5, 2, 10, 4, 4, 4, 4, 4):
            self.ada.finish(score)
        self.ben.finish(6)
        for level in ("easy", "super"):
            key = self.ada.finish(3, level)
            self._note(self.ben, "Solved in 3", at=f"/games/{key}")
        self._leave_open(self.ada, "3632", "1122", "/?level=standard")
        self._leave_open(self.ada, "6543", "1234", "/?level=standard&practice=yes")
        self._leave_open(self.ben, "0123", "0456", "/?level=bulls-and-cows")
        self._leave_open(self.ben, "AB001", "BA100", "/?level=custom&digits=12&pegs=5&turns=20&repeats=yes")
        self.guest.finish(2)
        self._leave_open(self.guest, "4321", "1111", "/?level=easy")

    def _leave_open(self, visitor, secret, guess, address):
        visitor.begin(secret, guess, address=address)
        self._note(visitor, *filter(None, visitor.page.texts(".played .sr")))
        self.endings.append([*self._place(visitor), secret])

    def _play_challenges(self):
        self.ada.get("/challenge")
        self.ada.press("Get the link", secret="2255")
        _, link = self._place(self.ada)
        self.ben.get(link)
        self.ben.guess("1122", "2255")
        self._note(self.ada, "Bén 李", "Guess 2: 2 2 5 5: 4 black, 0 white", at=link)
        self._leave_open(self.guest, "2255", "3344", link)

    def _play_matches(self):
        ada = self.ada
        self._start_match(ada, rounds=2)
        for secret, guesses in (("1234", ["1122", "1234"]), ("5566", ["5566"])):
            self._make_code(ada, secret)
            ada.guess(*guesses)
            if secret == "1234":
                ada.press("Next round")
        self._note(ada, "Cy", "The code was 5 5 6 6")
        self._note(self.guest, "Ada", "Cy", at="/leaderboard/two-players")

        self._start_match(ada, format="duel", rounds=1)  # Left at its first code.

        self._start_match(self.ben, second="", by_hand="yes")
        self._go_on(self.ben)
        self.ben.guess("1122")
        self._go_on(self.ben)
        self.ben.press("Reply", black=1, white=1)
        self._note(self.ben, "Guess 1: 1 1 2 2: 1 black, 1 white")

        self._start_match(ada)
        self._make_code(ada, "6152")
        ada.guess("1122")
        self._note(ada, "Guess 1: 1 1 2 2: 2 black, 0 white")
        self.endings.append([*self._place(ada), "6152"])

        self._start_match(self.guest, rival="careful", ticks="1")
        self._make_code(self.guest, "6152")
        self.guest.press("Skip")
        self._note(self.guest, "Careful", "with ticks", "The code was 6 1 5 2")

    def _start_match(self, visitor, second="Cy", **terms):
        visitor.get("/hotseat")
        visitor.press(
            "Start",
            name=[visitor.page.soup.select_one("[name=name]")["value"], second],
            **moves.DEFAULTS | terms,
        )

    def _make_code(self, visitor, secret):
        self._go_on(visitor)
        visitor.press("Hide the code", secret=secret)
        self._go_on(visitor)

    def _go_on(self, visitor):
        if "Ready" in visitor.page.texts("form button"):
            visitor.press("Ready")

    def _play_on_two_screens(self):
        ada, ben = self.ada, self.ben
        for is_finished in (True, False):
            ada.get("/hotseat")
            ada.press("Two phones", name="Ada", format="duel", rounds=1)
            _, address = self._place(ada)
            ben.get(moves.invitation(ada.page))
            ben.press("Join the match")
            moves.move(ada, address, "Hide the code", secret="4412")
            moves.move(ben, address, "Hide the code", secret="5163")
            moves.move(ada, address, "Guess", guess="1122")
            if is_finished:
                moves.move(ben, address, "Guess", guess="4412")
                self._note(ada, "Bén 李", "Guess 1: 4 4 1 2: 4 black, 0 white", at=address)
        self._note(ben, "Guess 1: 1 1 2 2: 1 black, 0 white", at=address)
        self.endings.append([*self._place(ben), "4412"])

        ben.get("/hotseat")
        ben.press("Two phones", name="Bén 李")  # Nobody has accepted yet.
        self._note(self.guest, "Bén 李", at=self._link(ben))

    def _play_in_a_group(self):
        lesson = Lesson(new_visitor=None, owner=self.ada)
        lesson.join("heron", self.guest)
        self.ben.get(lesson.link)
        self.ben.press("Join")
        lesson.start()
        lesson.solve(self.guest, 3)
        lesson.play(self.ben, "1122")
        lesson.solve(lesson.join("lynx", self.wiped), 4)
        lesson.leave(self.wiped)
        self.wiped.finish(2, "easy")  # So this guest stays in the menu when the next one comes.
        lesson.end()
        self._note(self.ada, "heron", "3.00", "Bén 李", "lynx Gone", at=f"{lesson.home}/leaderboard")
        lesson.start()
        lesson.play(self.guest, "1122")
        self._note(self.guest, "Guess 1: 1 1 2 2: 1 black, 0 white")
        self.endings.append([*self._place(self.guest), CODE])
        lesson.ask_for("heron", self.wiped)
        self._note(self.wiped, "heron", "Maths club", "Switch to lynx")

    def _invite_another_device(self):
        self.ben.get("/player/device")
        self.ben.press("Show the QR code")
        self._note(self.guest, "Bén 李", at=self._link(self.ben))

    def _learn(self):
        ada = self.ada
        ada.get("/learn/puzzle/5")
        assert "The code was 3 4 5 6" in ada.guess("3456").text
        Learner(ada).finish("read")
        self._note(ada, "Stage 2 of", at="/learn")
        with patient_pages():
            self._note(ada, "Your latest games", at="/learn/figures")

    def _compare_solvers(self):
        self.ben.get("/solver/compare")
        self.ben.press("Compare", strategy="knuth", games=10)
        assert "/solver/compare/" in self._place(self.ben)[1]

    def _note(self, visitor, *phrases, at=None):
        page = visitor.get(at) if at else visitor.page
        assert phrases
        assert [phrase for phrase in phrases if phrase not in page.text] == [], page.text
        self.shown.append([*self._place(visitor), phrases])

    def _link(self, visitor):
        return urlsplit(visitor.page.texts("#link")[0]).path

    def _place(self, visitor):
        name = next(name for name, each in self.browsers.items() if each is visitor)
        return name, visitor.page.response.request.full_path.rstrip("?")


def notes_on(file):
    return json.loads(file.with_suffix(".json").read_text())


def come_back(app, clock, notes):
    """The sample's browsers, at the moment when they left."""
    clock.now = datetime.fromisoformat(notes["now"])
    browsers = {name: Visitor(app) for name in notes["cookies"]}
    for name, cookie in notes["cookies"].items():
        browsers[name].client.set_cookie(COOKIE, cookie)
    return browsers


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings, clock = Settings(Path(folder), f"sqlite:///{folder}/sample.sqlite3"), Clock()
        app = create_app(settings, clock)
        notes = Sample(app, clock).notes()
        with app.app_context():
            database.disconnect()
        FORMATS.mkdir(exist_ok=True)
        file = FORMATS / f"{schema.formats()[-1]}.sqlite3"
        backups.back_up(engines.read_url(settings.database_url), file)
    file.with_suffix(".json").write_text(json.dumps(notes, indent=1) + "\n")
    print(f"Wrote {file} and its notes.")


if __name__ == "__main__":
    main()
