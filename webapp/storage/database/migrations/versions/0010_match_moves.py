"""Every move of a match names its seat, and a match knows which codes were hidden at a shared screen."""

from collections.abc import Iterator

import sqlalchemy as sa
from alembic import op

from webapp.rules import feedback

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("matches", sa.Column("parted_after", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_matches_rematch_key", "matches", ["rematch_key"])
    connection = op.get_bind()
    stored = sa.text(
        "SELECT id, format, by_hand, moves FROM matches WHERE moves != ''"
        " AND (finished_at IS NULL OR substr(moves, 1, 1) NOT IN ('0', '1'))"
    )
    store = sa.text("UPDATE matches SET moves = :moves, parted_after = :parted_after WHERE id = :id")
    for match_id, match_format, by_hand, moves in connection.execute(stored).all():
        lines = moves.splitlines()
        if not moves[0].isdigit():
            lines = list(with_seats(lines, match_format == "duel", by_hand))
        # Only a shared screen has a hand-over, which is a `ready` straight after a code.
        verbs = [line.split()[1] for line in lines]
        hand_overs = (
            n for n in range(1, len(verbs)) if verbs[n] == "ready" and verbs[n - 1] in ("code", "replace")
        )
        connection.execute(
            store, {"id": match_id, "moves": "\n".join(lines), "parted_after": max(hand_overs, default=0)}
        )


def with_seats(lines: list[str], is_duel: bool, by_hand: bool) -> Iterator[str]:
    """The first release left out the seat, which follows from whose turn it was at its one screen."""
    opener, previous = 0, ""
    made: list[str] = []  # The verbs of this round.
    rows: list[list[str]] = []  # Its guesses, each with the reply that was given by hand.
    is_void = False
    for line in lines:
        verb, *words = line.split()
        guesser = (opener + made.count("guess")) % 2 if is_duel else 1 - opener
        maker = (opener + made.count("reveal" if by_hand else "code")) % 2
        if verb == "ready" and previous in ("guess", "reveal"):
            # The other seat opens the next round, unless this one is replayed for a wrong reply.
            opener, made, rows, is_void = opener if is_void and not is_duel else 1 - opener, [], [], False
            seat = 0
        elif verb in ("code", "reveal") or (verb == "ready" and is_duel and made.count("code") == 1):
            seat = maker
        elif verb == "reply":
            seat = guesser if is_duel else opener
        elif verb == "correct":
            seat = 1 - int(words.pop(0))  # The line named the breaker.
        else:
            seat = guesser

        if verb == "guess":
            rows.append(words)
        elif verb == "reply":
            rows[-1] = [*rows[-1], *words]
        elif verb == "correct":
            is_free = int(words[0]) == len(rows) and len(rows[-1]) > 1
            is_void |= not is_free
            rows[-1] = [rows[-1][0], *words[1:]] if is_free else rows[-1]
        elif verb == "reveal":
            is_void |= any(
                reply and feedback(words[0], guess) != tuple(map(int, reply)) for guess, *reply in rows
            )
        made.append(verb)
        previous = verb
        yield " ".join((str(seat), verb, *words))
