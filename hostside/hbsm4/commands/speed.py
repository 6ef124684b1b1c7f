import sys
from pathlib import Path

import click

from hbsm4 import paths
from hbsm4.bench.signer_speed import measuring, record, report
from hbsm4.commands import _files
from hbsm4.errors import RunError
from hbsm4.signer import files
from hbsm4.support import outputs

_TABLES = outputs.starting_with("the tables of a speed record", b"# Speed of the PC signer")
_RECORD = outputs.Kind("a speed record", lambda data: b'"openssl"' in data.partition(b"\n")[0])


@click.command()
@click.option("--results", type=_files.PATH, help="The folder for the record and its tables.")
@click.option("--tables-only", is_flag=True, help="Write the tables from the folder's record.")
@_files.force
def command(results: Path | None, tables_only: bool, force: bool) -> None:
    """Measure the PC signer against OpenSSL. Takes minutes; keep the PC idle."""
    folder = results or paths.default_results_dir()
    outputs.check(folder / record.TABLES_NAME, _TABLES, force=force)
    if not tables_only:
        outputs.check(folder / record.RECORD_NAME, _RECORD, force=force)
        if sys.platform != "linux":
            raise RunError("measuring the signer's speed needs Linux")
        with files.explained("create", folder):
            folder.mkdir(parents=True, exist_ok=True)
        measured = measuring.measure(
            measuring.Plan(), lambda step: print("measuring", step, file=sys.stderr)
        )
        files.write_output(folder / record.RECORD_NAME, measured.text().encode())
    tables = report.render(record.read(folder / record.RECORD_NAME))
    files.write_output(folder / record.TABLES_NAME, tables.encode())
    print(tables, end="")
