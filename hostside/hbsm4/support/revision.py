"""Which state of the sources a record was made from."""

import functools
import subprocess

from hbsm4 import __version__, paths


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(paths.source_root()), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


@functools.cache
def current() -> str:
    """The commit, marked if the code differs from it; outside git, the package's version."""
    try:
        if (paths.source_root() / ".git").exists():
            changes = _git("status", "--porcelain", "--", ".", ":!results", ":!*.md")
            return _git("rev-parse", "--short=12", "HEAD") + ("-dirty" if changes else "")
        return f"v{__version__}"
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
