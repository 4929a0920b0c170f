"""A group, run through its pages."""

import csv
import io

from tests.visitor import dealing

CODE = "3632"
MISSES = ["1111", "1112", "1114", "1115", "1122", "1124", "1125", "1144", "1155"]


class Lesson:
    def __init__(self, new_visitor, owner=None, title="Maths club"):
        self.new_visitor, self.owner = new_visitor, owner or new_visitor()
        self.owner.get("/groups")
        room = self.owner.press("Make the group", title=title)
        self.home, self.link = room.response.request.path, room.texts("#link")[0]

    def room(self):
        return self.owner.get(self.home)

    def join(self, name, visitor=None):
        visitor = visitor or self.new_visitor()
        visitor.get(self.link)
        visitor.press("Join", name=name)
        return visitor

    def ask_for(self, name, visitor=None):
        visitor = self.join(name, visitor)
        visitor.press("Yes, ask to come back in")
        return visitor

    def start(self, drawn=CODE, **fields):
        self.room()
        with dealing(drawn):
            return self.owner.press("Start a round", **fields)

    def end(self):
        self.room()
        return self.owner.press("End the round")

    def play(self, member, *guesses):
        member.get(self.home)
        return member.guess(*guesses)

    def solve(self, member, score):
        return self.play(member, *MISSES[: score - 1], CODE)

    def open_member(self, name):
        self.owner.get(f"{self.home}/settings")
        return self.owner.follow(name)

    def leave(self, member):
        member.get(f"{self.home}/settings")
        return member.press("Leave")

    def remove(self, name):
        self.open_member(name)
        return self.owner.press("Remove")

    def hand_on(self, name):
        self.open_member(name)
        return self.owner.press("Make them the owner")

    def make_way(self, device):
        device.get(self.link)
        device.press("I am someone else")
        return device

    def results(self):
        """The download, as each row's name, round and result."""
        return [(row["name"], int(row["round"]), row["result"]) for row in self.download()]

    def table(self, query=""):
        """Each row's rank, name, rounds and average."""
        page = self.owner.get(f"{self.home}/leaderboard{query}")
        return [
            [page.read(cell) for cell in row.select("th, td")] for row in page.soup.select("tr:has(.figure)")
        ]

    def download(self):
        self.room()
        text = self.owner.follow("Download results").response.data.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))
