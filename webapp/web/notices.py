"""Messages flashed after a form. A receipt stores the name, so that any language can show it again."""

from enum import Enum

from webapp.language import Message


class Notice(Enum):
    SIGNED_OUT = Message("You are signed out of this browser.")
    SIGNED_OUT_ELSEWHERE = Message("You are signed out of every other device.")
    SIGNED_IN = Message("Welcome back. You can play here too now.")
    PLAYER_DELETED = Message("The player and all their games are deleted.")
    CHALLENGE_DELETED = Message("The challenge is deleted.")
    TITLE_CHANGED = Message("The title is changed.")
    CODE_CHANGED = Message("Here is the new code. Everyone who has joined stays in.")
    MEMBER_RENAMED = Message("The name is changed.")
    MEMBER_REMOVED = Message("They are out of the group.")
    MEMBER_ERASED = Message("Their name and their results are erased.")
    MEMBER_LET_IN = Message("They are back in.")
    NO_LONGER_ASKING = Message("They are no longer asking for that name.")
    ROUND_ALREADY_STARTED = Message("That round had already been started.")
    GROUP_HANDED_ON = Message("The group has its new owner.")
    GROUP_LEFT = Message("You have left the group.")
    GROUP_DELETED = Message("The group is deleted.")
