"""Entry point of `python -m tools.java`. mk/java.mk says when each action runs."""

import argparse
import sys
from pathlib import Path

from hbsm4 import paths
from hbsm4.errors import Hbsm4Error
from hbsm4.results.tables import pages

from . import page, record

parser = argparse.ArgumentParser(prog="python -m tools.java")
parser.add_argument("action", choices=["record", "write", "check"])
parser.add_argument("jmh_output", type=Path, nargs="?")
arguments, results = parser.parse_args(), paths.source_root() / "results"
try:
    if arguments.action == "record":
        pages.write({results / record.NAME: record.from_jmh(arguments.jmh_output)})
    files = {results / "java.md": page.text(results)}
    (pages.check if arguments.action == "check" else pages.write)(files)
except Hbsm4Error as error:
    print("error:", error, file=sys.stderr)
    sys.exit(error.exit_code)
