"""What needs no wolfSSL: choosing what to run, refusing the rest, and fetching only on request."""

import subprocess

import pytest

from hbsm4 import build, cli, paths, variants
from hbsm4.bench import benchmark
from hbsm4.bench.peers import liboqs, subjects, wolfssl
from hbsm4.bench.peers.rival import Sources
from hbsm4.bench.peers.workloads import PeerWorkload
from hbsm4.bench.subject import Subject
from hbsm4.bench.workloads import Workload

LMS = "lms-sha256-w16-h5"


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.delenv("WOLFSSL_DIR", raising=False)
    monkeypatch.setattr(build, "fetch", lambda package: pytest.fail(f"{package} was fetched"))


@pytest.fixture
def checkout(monkeypatch, tmp_path):
    """Enough of one to choose subjects."""
    (tmp_path / "wolfssl").mkdir()
    (tmp_path / "wolfssl/version.h").write_text('#define LIBWOLFSSL_VERSION_STRING "9.8.7"\n')
    monkeypatch.setenv("WOLFSSL_DIR", str(tmp_path))
    monkeypatch.setattr(liboqs, "sources", lambda: Sources(tmp_path, "6.5.4"))
    return tmp_path


def select(*names, impls=(), beside_ours=True, exclude=False):
    return subjects.select(names, exclude=exclude, impls=impls, beside_ours=beside_ours)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        (LMS, {}, "m4 m4fastsign m4small wolfssl wolfssl-small liboqs"),
        (LMS, {"impls": ["ref"]}, "ref wolfssl wolfssl-small liboqs"),
        ("hss-sha256-w16-h25-d5", {"impls": ["m4"]}, "m4 liboqs"),
        (LMS, {"impls": ["m4", "WOLFSSL-ASM"]}, "m4 wolfssl-asm"),
        (LMS, {"impls": ["wolfssl"], "beside_ours": False}, "wolfssl"),
        ("SLH-DSA-SHA2-128f", {}, "m4 m4small wolfssl wolfssl-small"),
        ("ECDSA-P256", {}, "wolfssl wolfssl-small"),
        ("ecdsa-p256", {"beside_ours": False}, "wolfssl"),
    ],
)
def test_the_implementations_that_run(checkout, name, options, expected):
    assert [each.scheme.impl for each in select(name, **options)] == expected.split()


def test_a_set_that_wolfssl_lacks_runs_with_ours_alone(checkout):
    chosen = select("lms-gimli-w16-h5", LMS, impls=["m4", "wolfssl"])
    assert list(map(str, chosen)) == ["lms-gimli-w16-h5 (m4)", f"{LMS} (m4)", f"{LMS} (wolfssl)"]


def test_exclusion_starts_from_the_default_sets(checkout):
    names = {each.scheme.name for each in select("lms-*", "ecdsa-p256", "slhdsa-*", exclude=True)}
    assert names == {"xmss-robust-sha256-w16-h10"}


def test_the_users_checkout_is_built_and_named(checkout):
    (peer,) = select(LMS, impls=["wolfssl"])
    assert peer.version == "9.8.7"
    assert checkout / "wolfcrypt/src/wc_lms.c" in peer.scheme.sources


def test_both_builds_for_size_are_spared_a_tall_tree(checkout):
    spared = [str(each) for each in select(LMS, "lms-sha256-w16-h10") if each.slow_to_sign]
    assert spared == ["lms-sha256-w16-h10 (m4small)", "lms-sha256-w16-h10 (wolfssl-small)"]


@pytest.mark.parametrize(
    ("name", "unusable"), [(LMS, 0), ("XMSS-SHA2_10_256", 1), ("XMSSMT-SHA2_20/4_256", 0)]
)
def test_wolfssl_signs_as_often_as_m4fastsign(checkout, name, unusable):
    (peer,) = select(name, impls=["wolfssl"])
    ours = Workload(Subject.of(peer.variant, "m4fastsign"), 1, verify_only=False)
    assert PeerWorkload(peer, 1, verify_only=False).signatures == ours.signatures - unusable


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--peers", "lms-gimli-w16-h5"], "only standard sets"),
        (["--impl", "wolfssl", "xmss-robust-sha256-w16-h5"], "only standard sets"),
        (["--impl", "wolfssl", "hss-sha256-w16-h25-d5"], "wolfSSL's table"),
        (["--impl", "liboqs", "lms-shake256-w16-h5"], "over SHA-256 only"),
        (["--peers", "lms-sha256-w16-h5,lms-sha256-w16-h10"], "wolfSSL's table"),
        (["--impl", "wolfssl-smal", LMS], "did you mean 'wolfssl-small'"),
        (["ecdsa-p256", "--impl", "m4"], "exists only in wolfSSL"),
        (["--peers", "-p", "host"], "do not apply to host"),
        (["--peers", "--schemes-dir", "tests/schemes/toys"], "outside schemes"),
    ],
)
def test_wrong_usage_exits_2_and_fetches_nothing(capsys, arguments, message):
    assert cli.run(["bench", *arguments]) == 2
    error = capsys.readouterr().err
    assert message in error
    assert error.count("\n") == 1


def test_a_folder_without_wolfssl_is_refused(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("WOLFSSL_DIR", str(tmp_path))
    assert cli.run(["bench", "--peers", LMS]) == 2
    assert "WOLFSSL_DIR must name a checkout" in capsys.readouterr().err


def test_every_standard_xmss_and_stateless_set_is_offered():
    sets = [each for each in variants.standard_sets() if not each.is_lms]
    assert sets
    assert not any(map(wolfssl.obstacle, sets))


@pytest.mark.parametrize(("goal", "fetches"), [("setup", False), ("setup-full", True)])
def test_only_the_full_setup_fetches_wolfssl(tmp_path, goal, fetches):
    command = ["make", "--dry-run", goal, f"THIRD_PARTY={tmp_path}"]
    plan = subprocess.run(command, cwd=paths.source_root(), capture_output=True, check=True)
    assert (b"fetch-crate.sh wolfssl-sys" in plan.stdout) == fetches


def test_all_implementations_on_the_pc_are_ours(monkeypatch):
    chosen = []
    monkeypatch.setattr(benchmark, "directly", lambda _, __, impls, *rest: chosen.extend(impls))
    assert cli.run(["bench", "-p", "host", "--impl", "all", LMS]) == 0
    assert "x86" in chosen
    assert "liboqs" not in chosen


def test_peers_with_kernels_in_ram_leave_liboqs_out(checkout, monkeypatch):
    chosen = []
    monkeypatch.setattr(benchmark, "on_targets", lambda _, found, *rest: chosen.extend(found))
    assert cli.run(["bench", "--peers", "--clock", "168MHz", "--kernels-in-ram", LMS]) == 0
    assert [each.scheme.impl for each in chosen][-2:] == ["wolfssl", "wolfssl-small"]
