"""An extension that is incomplete or collides stops, and says what is missing."""

import pytest

from tests.checkouts import Checkout

RULES = "hostside/hbsm4/variants/encodings.py"
LAST_ROW = '    "wotsc": (4, _Counter()),\n'
FIFTH = "xmss-fifth-sha256-w4-h2"


def complaint(checkout, name=FIFTH):
    done = checkout.hbsm4("test", name, "--impl", "ref")
    assert (done.returncode != 0, "Traceback" in done.stderr) == (True, False), done.stderr
    return done.stdout + done.stderr


def test_an_encoding_is_guided_to_completion(tmp_path):
    checkout = Checkout(tmp_path)
    checkout.replace(RULES, LAST_ROW, LAST_ROW + '    "fifth": (1, _Checksum(padded=False)),\n')
    assert "cs and fifth both have the number 1" in complaint(checkout)
    checkout.replace(RULES, '"fifth": (1,', '"fifth": (5,')
    assert "hbs/options.h must define HBS_ENCODING_FIFTH as 5" in complaint(checkout)
    last = "#define HBS_ENCODING_WOTSC 4\n"
    checkout.replace("hbs/options.h", last, last + "#define HBS_ENCODING_FIFTH 5\n")
    assert "has no case for HBS_ENCODING_FIFTH" in complaint(checkout)
    case = "hbs_has_encoding(params, HBS_ENCODING_WOTSB) ||"
    added = f"{case} hbs_has_encoding(params, HBS_ENCODING_FIFTH) ||"
    checkout.replace("hbs/trees/encoding/checksum.c", case, added)
    assert "run `make presets`" in complaint(checkout)
    assert checkout.python("-m", "tools.presets").returncode == 0
    oids = "from hbsm4.variants import parse; print(len({parse(f'xmss-{e}-sha256-w4-h2')"
    oids += ".identifiers[0] for e in ('cs', 'wotsb', 'wotsbr', 'fifth', 'robust')}))"
    assert checkout.python("-c", oids).stdout == "5\n"


@pytest.mark.full
def test_rules_that_the_signatures_contradict_give_no_record(tmp_path, plugin):
    checkout = Checkout(tmp_path)
    checkout.replace(
        RULES, "(w - 1) // 2)\n\n    def expected", "(w - 1) // 3)\n\n    def expected"
    )
    done = checkout.hbsm4("bench", "xmss-cs-sha256-w16-h2", "--verify-only")
    assert (done.returncode, "mend the encoding's rules" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("hashes.py", 'Hash("ascon", 8', 'Hash("ascon", 7', "gimli and ascon both have"),
        ("hashes.py", 'Hash("ascon", 8', 'Hash("toy", 10', "must define HBS_HASH_TOY as 10"),
        ("implementations.py", '"xkcp", 3, "xkcp"', '"tiny", 9, "xkcp"', "run `make presets`"),
    ],
)
def test_hashes_and_presets(tmp_path, file, old, new, said):
    checkout = Checkout(tmp_path)
    checkout.replace(f"hostside/hbsm4/variants/{file}", old, new)
    assert said in complaint(checkout, "lms-sha256-w4-h2")
