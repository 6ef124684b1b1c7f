"""liboqs on the PC, timed by the method of the SHBS benchmark data set."""

import ctypes
import re
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from hbsm4 import build
from hbsm4.bench import samples
from hbsm4.bench.peers import liboqs
from hbsm4.bench.workloads import VERIFICATIONS
from hbsm4.errors import RunError
from hbsm4.variants import Stateless, Variant

REPETITIONS = 1000
_SPHINCS_KEY_BYTES = 128
_Verification = Callable[[], int]


@cache
def library_path() -> Path:
    """It is built on first use, in a few minutes."""
    return build.fetch("liboqs-pc") / "lib/liboqs.so"


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(library_path()))
    library.OQS_init()
    library.OQS_version.restype = ctypes.c_char_p
    library.OQS_SIG_new.restype = library.OQS_SIG_STFL_new.restype = ctypes.c_void_p
    return library


def version() -> str:
    return f"{liboqs.NAME} {_library().OQS_version().decode()}"


def _name(variant: Variant) -> str:
    if isinstance(variant, Stateless):
        family = "SHA2" if variant.hash == "sha256" else "SHAKE"
        return f"SPHINCS+-{family}-{variant.set_name}-simple"
    # Its build leaves out the names of most LMS sets, but one verifier serves them all.
    return "LMS_SHA256_H5_W1" if variant.is_lms else str(variant.standard_name)


def _opened(variant: Variant) -> ctypes.c_void_p:
    new = _library().OQS_SIG_new if variant.stateless else _library().OQS_SIG_STFL_new
    is_lms_256 = (variant.hash, variant.n) == ("sha256", 32)
    is_named = variant.status in ("approved", "rfc") and (is_lms_256 or not variant.is_lms)
    if not (is_named and (scheme := new(_name(variant).encode()))):
        raise RunError(f"liboqs does not have {variant}")
    return ctypes.c_void_p(scheme)


def _sized(data: bytes) -> tuple[bytes, ctypes.c_size_t]:
    return data, ctypes.c_size_t(len(data))


def _own_signatures(variant: Variant, scheme: ctypes.c_void_p) -> list[samples.Sample]:
    """Its SPHINCS+ is the version before FIPS 205, and so cannot verify ours."""
    key, secret = (ctypes.create_string_buffer(_SPHINCS_KEY_BYTES) for _ in range(2))
    signature, length = ctypes.create_string_buffer(variant.signature_bytes), ctypes.c_size_t()
    message, library = samples.message(0), _library()
    library.OQS_SIG_keypair(scheme, key, secret)
    library.OQS_SIG_sign(scheme, signature, ctypes.byref(length), *_sized(message), secret)
    return [samples.Sample(key.raw, message, signature.raw, 0)]


def _reported_hertz() -> float:
    found = re.search(r"^cpu MHz\s*:\s*([\d.]+)", Path("/proc/cpuinfo").read_text(), re.M)
    if not found:
        raise RunError("this system does not report its processor's frequency")
    return float(found[1]) * 1e6


def verification_cycles(variant: Variant) -> int:
    """The mean process time of 1,000 verifications, times the frequency that the system reports."""
    scheme, library = _opened(variant), _library()
    if variant.stateless:
        verify, signed = library.OQS_SIG_verify, _own_signatures(variant, scheme)
    else:
        verify = library.OQS_SIG_STFL_verify
        signed = [samples.signed(variant, number) for number in range(VERIFICATIONS)]

    def call(sample: samples.Sample, message: bytes) -> _Verification:
        return partial(
            verify, scheme, *_sized(message), *_sized(sample.signature), sample.public_key
        )

    if call(signed[0], signed[0].message[::-1])() == 0:
        raise RunError("liboqs accepted a signature on another message")
    calls = [call(each, each.message) for each in signed]
    start = time.process_time()
    refused = any(calls[number % len(calls)]() for number in range(REPETITIONS))
    seconds = time.process_time() - start
    if refused:
        raise RunError("liboqs refused a valid signature")
    return round(seconds / REPETITIONS * _reported_hertz())
