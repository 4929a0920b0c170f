"""Players, solo games, standings, the daily calendar and challenges."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "calendar",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("first_date", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_calendar"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("name_key", sa.Text(), nullable=True),
        sa.Column("recovery_hash", sa.Text(), nullable=True),
        sa.Column("last_slot", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("name_key", name="uq_players_name_key"),
        sa.UniqueConstraint("recovery_hash", name="uq_players_recovery_hash"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "browsers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_browsers_player_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_browsers"),
        sa.UniqueConstraint("key_hash", name="uq_browsers_key_hash"),
    )
    op.create_index("ix_browsers_player_id", "browsers", ["player_id"])
    op.create_table(
        "challenges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("maker_id", sa.Integer(), nullable=True),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("level_key", sa.Text(), nullable=True),
        sa.Column("digits", sa.Integer(), nullable=False),
        sa.Column("pegs", sa.Integer(), nullable=False),
        sa.Column("repeats", sa.Boolean(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["maker_id"], ["players.id"], name="fk_challenges_maker_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_challenges"),
        sa.UniqueConstraint("key", name="uq_challenges_key"),
    )
    op.create_index("ix_challenges_maker_id", "challenges", ["maker_id"])
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("level_key", sa.Text(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("squares", sa.Integer(), nullable=False),
        sa.Column("analysed", sa.Integer(), nullable=False),
        sa.Column("luck", sa.BigInteger(), nullable=False),
        sa.Column("tier", sa.Integer(), nullable=False),
        sa.Column("average", sa.Double(), nullable=False),
        sa.Column("without_luck", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_standings_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "level_key", name="pk_standings"),
    )
    op.create_index("ix_standings_by_average", "standings", ["level_key", "tier", "average", "player_id"])
    op.create_index("ix_standings_by_skill", "standings", ["level_key", "tier", "without_luck", "player_id"])
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("guesses", sa.Text(), nullable=False),
        sa.Column("resigned", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=True),
        sa.Column("luck", sa.Integer(), nullable=True),
        sa.Column("day", sa.Integer(), nullable=True),
        sa.Column("challenge_id", sa.Integer(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("level_key", sa.Text(), nullable=True),
        sa.Column("digits", sa.Integer(), nullable=False),
        sa.Column("pegs", sa.Integer(), nullable=False),
        sa.Column("repeats", sa.Boolean(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["challenge_id"], ["challenges.id"], name="fk_games_challenge_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("key", name="uq_games_key"),
    )
    op.create_index("ix_games_challenge_id", "games", ["challenge_id"])
    op.create_index("ix_games_day", "games", ["day"])
    op.create_index("ix_games_player_id_slot", "games", ["player_id", "slot"], unique=True)
    op.create_index(
        "ix_games_recent", "games", ["kind", "level_key", "finished_at", "player_id", "score", "luck"]
    )
    op.create_table(
        "sign_ins",
        sa.Column("browser_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["browser_id"], ["browsers.id"], name="fk_sign_ins_browser_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_sign_ins_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("browser_id", "player_id", name="pk_sign_ins"),
    )
    op.create_index("ix_sign_ins_player_id", "sign_ins", ["player_id"])
