"""Migrations that are yet to be written must find the safety nets in place."""

import shutil

import pytest

from tests.hosting.stored import contents, execute
from webapp.settings import SetupError
from webapp.storage.database import engines, schema

ALTERS_PLAYERS = """
    with op.batch_alter_table("players", recreate="auto") as players:
        players.alter_column("last_slot", type_=sa.String(500))
    op.create_table("medals", sa.Column("id", sa.Integer(), primary_key=True))
"""


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    """Installs a version with one more migration."""

    def install(upgrade):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', {schema.formats()[-1]!r}\ndef upgrade():{upgrade}"
        )
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


@pytest.fixture
def before(new_visitor, database_url):
    new_visitor("Ada").finish(4)
    return contents(database_url)


def test_altering_a_table_keeps_the_rows_that_refer_to_it(before, next_version, start_app, database_url):
    next_version(ALTERS_PLAYERS)
    start_app()
    assert contents(database_url) == before | {"medals": []}


def test_sqlite_is_copied_before_an_upgrade_and_only_then(
    before, next_version, start_app, sqlite_file, caplog
):
    start_app()
    assert not list(sqlite_file.parent.glob("*before-upgrade*"))
    next_version(ALTERS_PLAYERS)
    start_app()
    (copy,) = sqlite_file.parent.glob("*before-upgrade*")
    assert str(copy) in caplog.text
    assert contents(f"sqlite:///{copy}") == before


def test_a_failed_upgrade_leaves_everything_as_it_was(before, next_version, settings):
    next_version(
        ALTERS_PLAYERS + '    op.execute("DELETE FROM games")\n    op.execute("SELECT * FROM nowhere")'
    )
    with pytest.raises(SetupError, match="nowhere"):
        schema.migrate(engines.read_url(settings.database_url))
    assert contents(settings.database_url) == before
    assert not list(settings.data_dir.glob("*before-upgrade*"))


@pytest.mark.parametrize("words", [("serve", "--port", "0"), ("players",)])
def test_a_database_from_a_newer_version_is_refused_untouched(before, refusal, database_url, words):
    execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "is from a newer version of Codebreaker (format 9999" in refusal(*words)
    assert contents(database_url) == before
