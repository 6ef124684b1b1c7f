import re

from hbsm4 import paths


def test_every_function_on_the_architecture_page_is_declared():
    root = paths.source_root()
    named = set(re.findall(r"`(hbs_\w+)`", (root / "docs/architecture.md").read_text()))
    paths_read = [*(root / "hbs").rglob("*.h"), root / "hostside/native/hbs_pc.h"]
    headers = "".join(path.read_text() for path in paths_read)
    assert len(named) > 30
    assert named - set(re.findall(r"\b(hbs_\w+)[(;]", headers)) == set()
