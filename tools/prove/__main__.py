"""Runs the proofs, each in a process of its own."""

import argparse
import gc
import sys
import time
from fnmatch import fnmatchcase
from multiprocessing import Pool

from hbsm4 import hardware
from hbsm4.errors import RunError
from hbsm4.variants import implementations

from . import kernels, verifiers
from .words import ProofError

LMS, SHAKE = "lms-sha256-w16-h10", "lms-shake256-w16-h10"
CHAINS = [LMS, "lms-sha256-n192-w16-h10", "xmss-robust-sha256-w16-h10"]
CHAINS += ["xmss-robust-sha256-n192-w16-h10", *(f"slhdsa-sha2-{n}s" for n in (128, 192, 256))]
SHAKE_CHAINS = [SHAKE, "lms-shake256-n192-w16-h10", "xmss-robust-shake256-w16-h10"]
SHAKE_CHAINS += ["xmss-robust-shake256-n192-w16-h10"]
SHAKE_CHAINS += [f"slhdsa-shake-{n}s" for n in (128, 192, 256)]
VERIFIED = [LMS, "hss-sha256-w16-h20-d2", "xmss-robust-sha256-w16-h10"]
VERIFIED += ["xmssmt-robust-sha256-w16-h20-d2", "slhdsa-sha2-128s"]
IMPLS = ("m4", "m4compact", "m4small")
Claim = kernels.Claim | verifiers.Claim


def claims() -> list[Claim]:
    found: list[Claim] = []
    for core in hardware.CORES:
        for impl in IMPLS:
            if implementations.runs_on(impl, core):
                found.append(kernels.Claim("block", LMS, impl, core))
                fused = CHAINS if implementations.named(impl).fuses_chains else []
                found += [kernels.Claim("step", name, impl, core) for name in fused]
    found += [kernels.Claim("permutation", SHAKE, impl) for impl in IMPLS]
    found += [kernels.Claim("step", name, impl) for name in SHAKE_CHAINS for impl in IMPLS[:2]]
    return found + [verifiers.Claim(v, each) for v in VERIFIED for each in verifiers.INTERFACES]


def attempt(claim: Claim) -> str:
    gc.disable()  # nothing here is cyclic, and the collector would take half of the time
    start = time.monotonic()
    try:
        if isinstance(claim, verifiers.Claim):
            verifiers.prove(claim)
        else:
            # A chain's kernel is the same at any alignment, and only a block's loads differ.
            for misalignment in range(4) if claim.kind == "block" else (1,):
                kernels.prove(claim, misalignment)
    except (ProofError, RunError) as error:
        return f"FAILED {claim}: {error}"
    return f"proved {claim}, in {time.monotonic() - start:.0f} s"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.prove", description=__doc__)
    parser.add_argument("only", nargs="*", help="globs over the claims, such as '*m0plus*'")
    patterns = parser.parse_args().only or ["*"]
    chosen = [each for each in claims() if any(fnmatchcase(str(each), p) for p in patterns)]
    failures = 0
    with Pool(maxtasksperchild=1) as pool:  # the names of one proof would only slow the next
        for verdict in pool.imap_unordered(attempt, chosen):
            print(verdict, flush=True)
            failures += verdict.startswith("FAILED")
    print(f"{len(chosen) - failures} proved, {failures} failed")
    return int(failures > 0 or not chosen)


if __name__ == "__main__":
    sys.exit(main())
