"""Somebody on the path, who knows only what its pages show."""

import re

from webapp.rules import Feedback, Rules, feedback, fits


class Learner:
    def __init__(self, visitor):
        self.visitor = visitor

    @property
    def page(self):
        return self.visitor.page

    @property
    def outcome(self):
        return self.page.soup.select_one("#task")["data-outcome"]

    @property
    def stars(self):
        return "".join(self.page.texts("#prize .stars")).count("★")

    def begin(self, key):
        self.visitor.get(f"/learn/path/{key}")
        return self.visitor.press("Start")

    def answer(self, is_right=True, **options):
        button, fields = answer_for(self.page, is_right)
        return self.visitor.press(button, **fields, **options)

    def go_on(self):
        return self.visitor.press("Next" if self.outcome == "right" else "Try another")

    def finish(self, key=None):
        """Answers rightly to the end of the stage, and returns the stars."""
        if key:
            self.begin(key)
        while not self.stars:
            self.answer() if self.outcome in {"open", "mending"} else self.go_on()
        return self.stars


def rows_on(page):
    found = re.findall(r"Guess \d+: ([\d ]+): (\d) black, (\d) white", page.text)
    return [(guess.replace(" ", ""), Feedback(int(black), int(white))) for guess, black, white in found]


def answer_for(page, is_right=True):
    """The button to press, and the fields to fill in first."""
    rows, asked = rows_on(page), page.texts("#words")[0]
    if keys := page.texts(".key"):
        codes = Rules(len(keys), len(page.soup.select(".slot"))).codes()
        codes = [each for each in codes if fits(each, rows) == is_right and each not in dict(rows)]
        return "Guess", {"guess": max(codes, key=lambda code: len(set(code)))}
    if "Which pegs" in asked:
        secret, guess = re.search(r"The code is (\d \d \d).*Guess 1: (\d \d \d)", page.text).groups()
        black, white = feedback(secret.replace(" ", ""), guess.replace(" ", ""))
        return "Check", {"black": black, "white": (white + (not is_right)) % 4}
    if "Cross out" in asked:
        [(guess, reply)] = rows
        cells = [
            box["value"]
            for box in page.soup.select(".crossing input")
            if box["value"][0] in (guess[int(box["value"][2]) - 1] if any(reply) else guess)
        ]
        return "Check", {"answer": cells if is_right else cells[1:]}
    labels = page.texts(".choices button")
    if "Tap the case" in asked:
        codes = " ".join(code for code in Rules(5, 3).codes() if fits(code, rows))
        patterns = [button["value"].replace("?", r"\d") for button in page.soup.select(".choices button")]
        stays = [bool(re.search(pattern, codes)) for pattern in patterns]
        return labels[stays.index(is_right)], {}
    right = _right_label(asked, rows, labels, page)
    return (right if is_right else next(label for label in labels if label != right)), {}


def _right_label(asked, rows, labels, page):
    if "Can you tell" in asked:
        return "No"
    if "first guess" in asked:
        return min(labels, key=lambda label: max(map(label.split().count, label.split())))
    if found := re.match(r"Could ([\d ]+) be", asked):
        return "Yes, it fits" if fits(found[1].replace(" ", ""), rows) else "No"
    [(_, (black, white))] = rows
    return labels[white if "wrong place" in asked else black if "right place" in asked else black + white]
