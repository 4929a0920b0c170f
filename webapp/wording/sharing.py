"""A result as a few lines for a chat, with no digit of any guess."""

from webapp.rules import Position


def text(title: str, position: Position, link: str) -> str:
    result = len(position.history) if position.won else "X"
    rows = ["⚫" * reply.black + "⚪" * reply.white or "➖" for _, reply in position.history]
    return "\n".join([f"Codebreaker {title}: {result}/{position.rules.turns}", *rows, link])
