"""Entry point of `python -m tools.studies`. mk/studies.mk says when each action runs."""

import argparse
import sys
from collections.abc import Callable, Sequence

from hbsm4 import paths
from hbsm4.errors import Hbsm4Error
from hbsm4.records import Envelope

from . import catching_up, generated, grinding, kernels, record, wear

STUDIES: dict[str, Callable[[], Sequence[Envelope]]] = {
    "grinding": grinding.measure,
    "catching-up": catching_up.measure,
    "wear": wear.measure,
    "kernels": kernels.measure,
}
ACTIONS = {"write": generated.write, "check": generated.check}

parser = argparse.ArgumentParser(prog="python -m tools.studies")
parser.add_argument("action", choices=[*STUDIES, *ACTIONS])
action, results = parser.parse_args().action, paths.source_root() / "results"
try:
    if action in STUDIES:
        record.save(results, action, STUDIES[action]())
    else:
        ACTIONS[action](results)
except Hbsm4Error as error:
    print("error:", error, file=sys.stderr)
    sys.exit(error.exit_code)
