"""How commands take and replace files. Apart from _options, which the signer need not load."""

from pathlib import Path

import click

PATH = click.Path(readable=False, path_type=Path)
force = click.option(
    "--force", is_flag=True, help="Replace a file of another kind. A private key is never replaced."
)
