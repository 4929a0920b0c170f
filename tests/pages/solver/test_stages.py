"""Which stage a game on the solver's pages is at."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from webapp.jobs.answers import Delay
from webapp.jobs.tasks import CodesLeft
from webapp.pages.solver.addresses import UrlState
from webapp.pages.solver.findings import Findings
from webapp.pages.solver.stages import SolverStage, stage_of

NOTHING_FITS = Findings(left=[CodesLeft(256), CodesLeft(0)], suspect_rows=(1, 2))
WITHHELD = Findings(withheld_for="/")
LATE = Findings(delay=Delay.WORKING)


@pytest.mark.parametrize(
    ("query", "findings", "stage"),
    [
        ("", Findings(), SolverStage.GUESS),
        ("rows=1122-1-0", LATE, SolverStage.GUESS),
        ("rows=1122-1-0&edit=2", Findings(), SolverStage.GUESS),
        ("guess=1122", Findings(), SolverStage.REPLY),
        ("strategy=knuth", Findings(guess="1122"), SolverStage.REPLY),
        ("strategy=knuth", LATE, SolverStage.WAIT),
        ("rows=1122-1-0", WITHHELD, SolverStage.GUESS),
        ("rows=1122-4-0", LATE, SolverStage.WAIT),
        ("rows=1122-4-0", Findings(), SolverStage.END),
        ("strategy=genetic", Findings(refusal="No."), SolverStage.END),
        ("strategy=knuth&secret=3632", Findings(guess="1122"), SolverStage.WATCH),
        ("strategy=knuth&secret=3632", LATE, SolverStage.WATCH),
        ("rows=1122-0-0+1344-4-0", NOTHING_FITS, SolverStage.STUCK),
        ("rows=1122-0-0+1344-4-0&secret=3632", NOTHING_FITS, SolverStage.WRONG),
        ("rows=1122-0-0+1344-4-0&enter=yes", NOTHING_FITS, SolverStage.ENTER),
        ("rows=1122-0-0+1344-4-0&edit=2", NOTHING_FITS, SolverStage.EDIT),
    ],
)
def test_the_stage_follows_from_the_address_and_the_findings(query, findings, stage):
    state = UrlState.read(dict(parse_qsl(query)), solver_plays="strategy" in query)
    assert stage_of(state, findings) is stage


def test_each_stage_has_its_template(app):
    drawn = {Path(name).stem for name in app.jinja_env.list_templates() if name.startswith("solver/stages/")}
    assert drawn == {f"_{stage}" for stage in SolverStage}
