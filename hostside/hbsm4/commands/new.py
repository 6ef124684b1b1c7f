import click

from hbsm4 import paths, variants
from hbsm4.errors import UsageError
from hbsm4.results.tables import pages


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Make a directory in crypto_sign/ for a variant, such as lms-gimli-w4-h10."""
    variant = variants.parse(name)
    if not paths.is_checkout():
        raise UsageError(f"`new` adds to a checkout; here, just run `hbsm4 bench {variant}`")
    header = paths.source_root() / "crypto_sign" / variant.slug / "api.h"
    text = variants.api_header(variant)
    if not header.exists():
        pages.write({header: text})
        print(f"Made {header}")
    elif header.read_text(errors="replace") == text:
        print(f"{header} exists already")
    else:
        raise UsageError(f"{header} exists and differs; remove it to have it written again")
    print(f"{variant.status}, {variant.security_bits} bits. Measure it: ./benchmarks.py {variant}")
