#: check main => bug TypeError
"""A flag with `default=None` has three states."""

import click


@click.command()
@click.option("--colour/--no-colour", default=None)
def main(colour):  # fails: main([])
    return int(colour)
