"""The fixed English words of a CSV, as a workbook gives them to its reader."""

from webapp.language import _, pgettext


def headings() -> dict[str, str]:
    return {
        "board": pgettext("column", "Board"),
        "code": _("The code"),
        "date": pgettext("column", "Date"),
        "day": _("The daily code"),
        "finished": pgettext("column", "Finished"),
        "guesses": pgettext("column", "Guesses"),
        "guesses after the first": _("Guesses after the first"),
        "guesses that fit": _("Guesses that fit"),
        "kind": _("Kind of game"),
        "level": _("Level"),
        "match": pgettext("column", "Match"),
        "match_result": _("Result of the match"),
        "membership": _("Membership"),
        "name": _("Name"),
        "opponent": _("Against"),
        "player": _("Player"),
        "repeats": _("Digits may repeat"),
        "result": pgettext("column", "Result"),
        "round": pgettext("column", "Round"),
        "score": _("Score"),
        "started": pgettext("column", "Started"),
        "turns": pgettext("column", "Turns"),
    }


def words() -> dict[str, str]:
    kinds = {
        "archive": _("Past days"),
        "challenge": _("Challenge"),
        "daily": _("The daily code"),
        "match": pgettext("column", "Match"),
        "practice": _("Practice"),
        "rated": pgettext("kind of game", "Rated"),
        "round": pgettext("column", "Round"),
    }
    results = {
        "drawn": _("Drawn"),
        "lost": _("Lost"),
        "not finished": _("Not finished"),
        "not played": _("Not played"),
        "not solved": _("Not solved"),
        "open": _("Still to finish"),
        "playing": _("Still to finish"),
        "resigned": pgettext("result", "Resigned"),
        "solved": pgettext("result", "Solved"),
        "won": _("Won"),
    }
    members = {"gone": pgettext("a former member", "Gone"), "member": _("Member")}
    return kinds | results | members | {"yes": _("Yes"), "no": _("No")}
