"""A receipt stores the name of its notice, in place of an English sentence."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_SENTENCES = {
    "SIGNED_OUT": "You are signed out of this browser.",
    "SIGNED_OUT_ELSEWHERE": "You are signed out of every other device.",
    "SIGNED_IN": "Welcome back. You can play here too now.",
    "PLAYER_DELETED": "The player and all their games are deleted.",
    "CHALLENGE_DELETED": "The challenge is deleted.",
    "TITLE_CHANGED": "The title is changed.",
    "CODE_CHANGED": "Here is the new code. Everyone who has joined stays in.",
    "MEMBER_RENAMED": "The name is changed.",
    "MEMBER_REMOVED": "They are out of the group.",
    "MEMBER_LET_IN": "They are back in.",
    "NO_LONGER_ASKING": "They are no longer asking for that name.",
    "ROUND_ALREADY_STARTED": "Round % had already been started.",
    "GROUP_HANDED_ON": "The group has its new owner.",
    "GROUP_LEFT": "You have left the group.",
    "GROUP_DELETED": "The group is deleted.",
}


def upgrade() -> None:
    notice = sa.column("notice", sa.Text())
    names = sa.case(*((notice.like(sentence), name) for name, sentence in _SENTENCES.items()))
    op.execute(sa.table("receipts", notice).update().values(notice=names))
