"""Public keys in their containers: wire format, DER, PEM, a certificate, hex or a C array."""

import re
import textwrap
from dataclasses import replace
from typing import Literal

from hbsm4 import variants
from hbsm4.errors import UsageError
from hbsm4.signer.containers import forms, identify, unread
from hbsm4.signer.containers.identify import PublicKey, readings
from hbsm4.variants import Variant, oids

Format = Literal["wire", "der", "pem", "hex", "c", "mcuboot"]

_MCUBOOT_LABEL = "MCUBOOT LMS PUBLIC KEY"
_OPENTITAN_LABEL = re.compile(r"RAW:(?:SPHINCS\+|SLH.?DSA).(SHA2|SHAKE).(\d+[SF])(.SIMPLE)? ")
_LABEL_ENDS = ("PUBLIC KEY", "CERTIFICATE", "CERTIFICATE REQUEST")
_MOST_BLOCKS = 16
_DER_SEQUENCE = b"\x30"


def _from_wire(data: bytes, named: Variant | None) -> list[PublicKey]:
    if found := readings(data, named):
        return found
    if not named and identify.needs_params(data):
        raise UsageError("if it is an SLH-DSA or WOTS+C key, which names no set, give --params")
    kind = unread.kind_of(data)
    if problem := identify.obstacle(data) or (kind and f"it is {kind}, which is not read"):
        raise UsageError(problem)
    return []


def _from_binary(data: bytes, named: Variant | None) -> list[PublicKey]:
    if readings(data, named) or not data.startswith(_DER_SEQUENCE):
        return _from_wire(data, named)
    from hbsm4.signer.containers import x509  # slow to import, and signing never needs it

    # A short key in DER can be as long as an SLH-DSA key in wire format.
    if identify.needs_params(data) and not x509.is_key_info(data):
        return _from_wire(data, named)
    algorithm, wire = x509.decode(data)
    if algorithm.is_named:
        variant = variants.parse(algorithm.name)
        return [key for key in readings(wire, variant) if key.admits(variant)]
    if algorithm.stateless:
        return [
            replace(key, prehash=algorithm.prehash, before_fips_205=algorithm.before_fips_205)
            for key in readings(wire, variants.parse(algorithm.name))
            if key.named.stateless
        ]
    # Some libraries have put a bare LMS key under HSS's identifier.
    found = (key for key in _from_wire(wire, named) if key.as_scheme(algorithm.name))
    return [replace(key, is_bare_under_hss=key.scheme == "lms") for key in found]


def _from_block(block: forms.Block, named: Variant | None) -> list[PublicKey]:
    if raw := _OPENTITAN_LABEL.match(block.label):
        return readings(block.content, variants.parse(f"slhdsa-{raw[1]}-{raw[2]}"))
    return _from_binary(block.content, named)


def _from_blocks(blocks: list[forms.Block], named: Variant | None) -> list[PublicKey]:
    """A chain of certificates may hold keys of other algorithms too."""
    wanted = [each for each in blocks if not each.label or each.label.endswith(_LABEL_ENDS)]
    if not wanted:
        raise UsageError(f"its PEM block is labelled {blocks[0].label}")
    if len(wanted) > _MOST_BLOCKS:
        raise UsageError(f"it has more than {_MOST_BLOCKS} blocks; keep only the key")
    found: list[PublicKey] = []
    refusal = None
    for block in wanted:
        try:
            found += _from_block(block, named)
        except UsageError as error:
            refusal = error
    if refusal and not found:
        raise refusal
    if len({key.wire for key in found}) > 1:
        raise UsageError("it holds several different keys; keep only the one that you mean")
    if len({key.prehash for key in found}) > 1:
        raise UsageError("it holds the key both with and without a pre-hash; keep only one")
    return list(dict.fromkeys(found))


def has_pem_label(data: bytes) -> bool:
    return any(f"{end}--" in forms.text_of(data).upper() for end in _LABEL_ENDS)


def parse(data: bytes, named: Variant | None) -> list[PublicKey]:
    """An SLH-DSA key is random bytes, and so may pass for text. Then it holds no key as text."""
    try:
        blocks = forms.unpack(data)
    except UsageError:
        if not identify.needs_params(data):
            raise
        blocks = [forms.Block("", data)]
    return _from_blocks(blocks, named) or _from_wire(data, named)


def describe(key: PublicKey) -> str:
    name = key.named.name if key.is_research else key.named.standard_name or key.named.name
    return name if key.layers == key.named.layers else f"{key.layers} levels, {name} at the top"


def _der(key: PublicKey) -> bytes:
    from hbsm4.signer.containers import x509  # slow to import

    key = key.as_scheme("hss") or key  # X.509 knows one LMS tree only as HSS (RFC 9708)
    if not key.named.stateless:
        return x509.encode(oids.Algorithm(key.scheme), key.wire)
    return x509.encode(oids.of_stateless(key.named, key.prehash, key.before_fips_205), key.wire)


def _mcuboot(key: PublicKey) -> bytes:
    bare = key.as_scheme("lms")
    if bare is None:
        raise UsageError(f"MCUboot takes one LMS tree, not {describe(key)}")
    return forms.pem(_MCUBOOT_LABEL, bare.wire, width=76)  # as its imgtool writes it


def _c_array(key: PublicKey, name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise UsageError(f"{name!r} is not a C identifier")
    rows = textwrap.indent(textwrap.fill(" ".join(f"0x{b:02x}," for b in key.wire), 72), "    ")
    return (
        f"/* Public key in wire format ({key.scheme}): {describe(key)} */\n"
        "#include <stdint.h>\n\n"
        f"static const uint8_t {name}[{len(key.wire)}] = {{\n{rows}\n}};\n"
    )


def is_public_key(data: bytes) -> bool:
    """Whether a file shows that it is a public key and no more, as a certificate is not."""
    from hbsm4.signer.containers import x509  # slow to import

    try:
        blocks = forms.unpack(data)
    except UsageError:
        return False
    if blocks[0].label:
        return all(each.label.endswith("PUBLIC KEY") for each in blocks)
    if b"{" in data and data != blocks[0].content:  # other source code may hold a key too
        return data.startswith(b"/* Public key in wire format (")
    return bool(readings(blocks[0].content)) or x509.is_key_info(data)


def written(key: PublicKey, form: Format, name: str) -> bytes:
    match form:
        case "wire":
            return key.wire
        case "hex":
            return f"{key.wire.hex()}\n".encode()
        case "c":
            return _c_array(key, name).encode()
        case "der":
            return _der(key)
        case "pem":
            return forms.pem("PUBLIC KEY", _der(key))
        case "mcuboot":
            return _mcuboot(key)
    raise UsageError(f"unknown format {form!r}")
