"""`codebreaker players`. Storage is imported late, so that other commands start without it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from webapp.cli.data import ByDefault, with_settings
from webapp.names import BadNameError
from webapp.settings import Settings

if TYPE_CHECKING:
    from webapp.storage.players.models import Player

_player_argument = click.argument("who", metavar="PLAYER")


@click.group(cls=ByDefault, default="list")
def players() -> None:
    """List, rename and remove players, or issue a recovery code.

    PLAYER is a name, or an id as the list and the address of a player's page show it.
    """


@players.command("list")
@click.option("--containing", default="", metavar="TEXT", help="Only names that hold this, in any case.")
@with_settings
def list_players(containing: str, settings: Settings) -> None:
    """List the named players, oldest first. This is what `players` alone does."""
    from webapp.app import opened_storage
    from webapp.storage.players import moderation

    with opened_storage(settings, to_change=False):
        found = moderation.named_players(containing)
    if not found:
        click.echo(f"No name holds {containing!r}." if containing else "Nobody has taken a name yet.")
        return
    click.echo(f"{'Id':>7}  {'Joined':10}  {'Games':>6}  Name")
    for player, games in found:
        click.echo(f"{player.id:7}  {player.created_at:%Y-%m-%d}  {games:6}  {player.name}")


@players.command()
@_player_argument
@click.argument("new_name")
@with_settings
def rename(who: str, new_name: str, settings: Settings) -> None:
    """Give PLAYER another name. They stay signed in, and keep their games."""
    from webapp.storage.matches.erasing import forget_names_given_up
    from webapp.storage.players.players import NameTakenError, rename

    with _changing(who, settings) as player:
        old_name = player.name
        try:
            rename(player, new_name)
        except NameTakenError:
            raise click.ClickException(f"Another player is called {new_name} already.") from None
        except BadNameError as error:
            raise click.ClickException(str(error)) from None
        forget_names_given_up(player)
    click.echo(f"{old_name} is now {player.name}.")


@players.command()
@_player_argument
@click.option("--with-groups", is_flag=True, help="Also delete the groups that they own, with all results.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@with_settings
def remove(who: str, with_groups: bool, yes: bool, settings: Settings) -> None:
    """Delete PLAYER and all their games. It refuses while they own a group."""
    from webapp.storage.groups.groups import owned_by
    from webapp.storage.players.players import remove

    def what_goes(player: "Player") -> str:
        titles = ", ".join(f'"{group.title}"' for group in owned_by(player.id))
        if titles and not with_groups:
            raise click.ClickException(
                f"{player.name} owns these groups: {titles}. Nothing was deleted. "
                "Have them handed on or deleted first, or add --with-groups to delete them too."
            )
        return f"all their games and their groups ({titles})" if titles else "all their games"

    if not yes:
        # Asked outside the transaction, which would hold up every guess until the answer came.
        with _changing(who, settings) as player:
            question = f"Delete {player.name} (id {player.id}) and {what_goes(player)}, for good?"
        click.confirm(question, abort=True)
    with _changing(who, settings) as player:
        report = f"{player.name} and {what_goes(player)} are deleted."
        remove(player, with_groups)
    click.echo(report)


@players.command()
@_player_argument
@with_settings
def code(who: str, settings: Settings) -> None:
    """Issue PLAYER a new recovery code. The old one stops working."""
    from webapp.storage.players.players import issue_recovery_code

    with _changing(who, settings) as player:
        issued = issue_recovery_code(player)
    click.echo(f"The recovery code for {player.name} is now {issued}")


@contextmanager
def _changing(who: str, settings: Settings) -> Iterator["Player"]:
    from webapp.app import opened_storage
    from webapp.storage.database import writing
    from webapp.storage.players import moderation
    from webapp.storage.players.players import lock_player

    with opened_storage(settings, to_change=True), writing(alone=True):
        found = moderation.known_as(who)
        if len(found) > 1:
            raise click.ClickException(
                f"{who} is one player's name and another's id. "
                f"Write id:{found[0].id} for {found[0].name}, or id:{found[1].id} for {found[1].name}."
            )
        if not found or (player := lock_player(found[0].id)) is None:
            raise click.ClickException(
                f"No player has the name or id {who!r}. `codebreaker players` lists them."
            )
        yield player
