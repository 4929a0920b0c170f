"""Reading the leaderboards."""

import re


def listed(page):
    """Each row's rank, name and figure, without the pace-setters."""
    return list(zip(page.texts("td.rank"), page.texts("tbody bdi"), page.texts("td.figure"), strict=True))


def match_records(visitor, query=""):
    """Each row's rank, name, matches won, drawn and lost, and then its average and rounds, if it has any."""
    rows = listed(visitor.get(f"/leaderboard/two-players?more=yes&{query}"))
    figures = [re.findall(r"[\d.]+", text) for text in visitor.page.texts("tbody .more td > small")]
    return [[*row, *more] for row, more in zip(rows, figures, strict=True)]
