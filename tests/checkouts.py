"""A copy of the sources, in which a test may plant a fault or add an extension."""

import os
import shutil
import subprocess
import sys

from hbsm4 import paths

_PARTS = ("hbs", "hostside", "mk", "common", "mupq", "crypto_sign", "tools")


class Checkout:
    def __init__(self, root):
        self.root = root
        for name in _PARTS:
            shutil.copytree(paths.source_root() / name, root / name)
        for name in ("Makefile", "pyproject.toml", "LICENSE"):
            shutil.copy(paths.source_root() / name, root)
        (root / "results").symlink_to(paths.shipped_results_dir())

    def replace(self, name, old, new):
        text = (self.root / name).read_text()
        assert text.count(old) == 1, f"{name} has changed: plant this in another way"
        (self.root / name).write_text(text.replace(old, new))

    def python(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if k != "HBSM4_BUILD_DIR"}
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.root,
            env=environment | {"PYTHONPATH": str(self.root / "hostside")},
            capture_output=True,
            text=True,
            timeout=900,
        )

    def hbsm4(self, *arguments):
        return self.python("-m", "hbsm4", *arguments)
