"""Which stage a game on the solver's pages is at."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from webapp.jobs.answers import Delay
from webapp.jobs.tasks import CodesLeft
from webapp.pages.solver.addresses import Address
from webapp.pages.solver.findings import Findings
from webapp.pages.solver.stages import Stage, stage_of

NOTHING_FITS = Findings(left=[CodesLeft(256), CodesLeft(0)])
WITHHELD = Findings(withheld_for=object())
LATE = Findings(delay=Delay.WORKING)


@pytest.mark.parametrize(
    ("query", "findings", "stage"),
    [
        ("", Findings(), Stage.GUESS),
        ("rows=1122-1-0", LATE, Stage.GUESS),
        ("rows=1122-1-0&edit=2", Findings(), Stage.GUESS),
        ("guess=1122", Findings(), Stage.REPLY),
        ("strategy=knuth", Findings(guess="1122"), Stage.REPLY),
        ("strategy=knuth", LATE, Stage.WAIT),
        ("strategy=knuth&rows=1122-1-0", WITHHELD, Stage.WITHHELD),
        ("rows=1122-1-0", WITHHELD, Stage.GUESS),
        ("rows=1122-4-0", LATE, Stage.WAIT),
        ("rows=1122-4-0", Findings(), Stage.END),
        ("strategy=genetic", Findings(refusal="No."), Stage.END),
        ("strategy=knuth&secret=3632", Findings(guess="1122"), Stage.WATCH),
        ("strategy=knuth&secret=3632", LATE, Stage.WATCH),
        ("rows=1122-0-0+1344-4-0", NOTHING_FITS, Stage.STUCK),
        ("rows=1122-0-0+1344-4-0&secret=3632", NOTHING_FITS, Stage.WRONG),
        ("rows=1122-0-0+1344-4-0&enter=yes", NOTHING_FITS, Stage.ENTER),
        ("rows=1122-0-0+1344-4-0&edit=2", NOTHING_FITS, Stage.EDIT),
    ],
)
def test_the_stage_follows_from_the_address_and_the_findings(query, findings, stage):
    address = Address.read(dict(parse_qsl(query)), solver_plays="strategy" in query)
    assert stage_of(address, findings) is stage


def test_each_stage_has_its_template(app):
    drawn = {Path(name).stem for name in app.jinja_env.list_templates() if name.startswith("solver/stages/")}
    assert drawn == {f"_{stage}" for stage in Stage}
