"""The codebreaker command."""

import click


@click.group()
def main() -> None:
    """Mastermind with digits, in the browser."""
