"""How every command takes a file. The signer's need no other shared option, nor their tables."""

from pathlib import Path

import click

PATH = click.Path(readable=False, path_type=Path)
force = click.option(
    "--force", is_flag=True, help="Replace a file of another kind. A private key is never replaced."
)
