"""Public keys in their containers: wire format, DER, PEM, a certificate, hex or a C array."""

import contextlib
import re
import textwrap
from dataclasses import replace
from typing import Literal

from hbsm4 import native, variants
from hbsm4.errors import UsageError
from hbsm4.native.pieces import Key
from hbsm4.signer import files
from hbsm4.signer.containers import foreign, identify, pasted
from hbsm4.signer.containers.identify import SCHEMES, PublicKey, readings
from hbsm4.signer.custody import keyfile
from hbsm4.signer.message import Message, Source
from hbsm4.signer.stateless import Form
from hbsm4.variants import Variant, oids

Format = Literal["wire", "der", "pem", "hex", "c", "mcuboot"]

MAX_BYTES = 1 << 20
_MCUBOOT_LABEL = "MCUBOOT LMS PUBLIC KEY"
_PEM_LABELS = ("PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE", _MCUBOOT_LABEL)
_MOST_CANDIDATES = 16
_SHORTEST_KEY_BYTES = 32
_DER_SEQUENCE = b"\x30"


def _from_wire(data: bytes, named: Variant | None) -> list[PublicKey]:
    found = readings(data, named)
    if not found and not named and identify.needs_params(data):
        raise UsageError("if it is an SLH-DSA or WOTS+C key, which names no set, give --params")
    return found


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
    return [key for key in _from_wire(wire, named) if key.as_scheme(algorithm.name)]


def _from_text(text: str, named: Variant | None) -> list[PublicKey]:
    blocks = [content for label, content in pasted.pem_blocks(text) if label in _PEM_LABELS]
    if None in blocks:
        raise UsageError("its PEM block is damaged")
    candidates = [each for each in blocks or pasted.byte_strings(text) if each]
    candidates = [each for each in candidates if len(each) >= _SHORTEST_KEY_BYTES]
    if len(candidates) > _MOST_CANDIDATES:
        raise UsageError(f"it has more than {_MOST_CANDIDATES} blocks; keep only the key")
    found: list[PublicKey] = []
    refusal = None
    for candidate in candidates:
        try:
            found += _from_binary(candidate, named)
        except UsageError as error:
            refusal = error
    if refusal and not found:
        raise refusal
    if len({key.wire for key in found}) > 1:
        raise UsageError("it holds several different keys; keep only the one that you mean")
    if len({key.prehash for key in found}) > 1:
        raise UsageError("it holds the key both with and without a pre-hash; keep only one")
    return list(dict.fromkeys(found))


def _from_any(data: bytes, named: Variant | None) -> list[PublicKey]:
    """An SLH-DSA key is random bytes, and so may pass for text. Then it holds no key as text."""
    text = pasted.as_text(data)
    if text is None:
        return _from_binary(data, named)
    return _from_text(text, named) or _from_wire(data, named)


def of_private(state: keyfile.KeyState) -> PublicKey:
    variant, root = state.variant, state.trees[-1].root
    if variant.stateless:
        wire = state.seeds[-variant.n :] + root
    else:
        wire = Key(native.load(), variant, state.seeds, root).public_key()
    return next(key for key in readings(wire, variant) if key.admits(variant))


def read(source: Source, what: str = "the key", limit: int = MAX_BYTES) -> tuple[bytes, str]:
    """The bytes, cut a little past the limit, and what to call them in a message."""
    data = b""
    with contextlib.closing(Message(source)) as file:
        for piece in file.pieces():
            if len(data := data + piece) > limit:
                break
    if file.path is None:
        return data, what
    return data, "standard input" if file.path == files.STANDARD_INPUT else str(source)


def _of_file(data: bytes, name: str, named: Variant | None) -> list[PublicKey]:
    if data.startswith(keyfile.MAGIC):
        return [of_private(keyfile.decode(data, name))]
    # A certificate is often stored with its private key, which is then of no concern.
    blocks = pasted.pem_blocks(pasted.as_text(data) or "")
    is_public = any(label in _PEM_LABELS for label, _ in blocks)
    if not is_public and (secret := foreign.read(data, name)):
        (key,) = readings(secret.public_key, secret.variant)
        return [replace(key, prehash=secret.prehash)]
    try:
        return _from_any(data, named)
    except UsageError as error:
        raise UsageError(f"cannot use {name} as a public key: {error}") from None


def candidates(data: bytes, name: str, scheme: str | None, params: str | None) -> list[PublicKey]:
    """What the data can be, given what the user said: one key or more."""
    if scheme is not None and scheme.lower() not in SCHEMES:
        raise UsageError(f"unknown scheme {scheme!r}; choose from {', '.join(SCHEMES)}")
    if not data.strip():
        raise UsageError(f"{name} is empty")
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is not a public key: it is larger than 1 MiB")
    named = None if params is None else variants.parse(params)
    found = _of_file(data, name, named)
    if not found:
        raise UsageError(f"{name} is not a key of {params or 'a known set'}, or it is damaged")

    is_a = " or ".join(f"an {key.scheme} key ({describe(key)})" for key in found)
    if scheme is not None:
        found = list(filter(None, (key.as_scheme(scheme.lower()) for key in found)))
    if named is not None:
        found = [key for key in found if key.admits(named)]
    if not found:
        raise UsageError(f"{name} is {is_a}, not {' '.join(filter(None, (scheme, params)))}")
    return found


def describe(key: PublicKey) -> str:
    name = key.named.name if key.is_research else key.named.standard_name or key.named.name
    return name if key.layers == key.named.layers else f"{key.layers} levels, {name} at the top"


def only(found: list[PublicKey], name: str) -> PublicKey:
    if len(found) > 1:
        sets = " or ".join(map(describe, found))
        options = " or ".join(f"--scheme {key.scheme}" for key in found)
        raise UsageError(f"{name} could be {sets}; choose with {options}")
    return found[0]


def load(source: Source, *, scheme: str | None = None, params: str | None = None) -> PublicKey:
    """Reads a public key in any container, or takes it from a private key."""
    data, name = read(source)
    return only(candidates(data, name, scheme, params), name)


def form_for(key: PublicKey, context: bytes, prehash: str | None) -> Form:
    """A key under an OID of HashSLH-DSA brings its pre-hash, and admits no other."""
    form = Form.of(key.named, context, key.prehash if prehash is None else prehash)
    if key.prehash not in (None, form.prehash):
        raise UsageError(f"the key's identifier names the pre-hash {key.prehash}, not {prehash}")
    return form


def _der(key: PublicKey) -> bytes:
    from hbsm4.signer.containers import x509  # slow to import

    key = key.as_scheme("hss") or key  # X.509 knows one LMS tree only as HSS (RFC 9708)
    name = key.named.name if key.named.stateless else key.scheme
    is_named = key.named.stateless and key.named.status != "approved" and key.prehash is None
    return x509.encode(oids.Algorithm(name, key.prehash, key.before_fips_205, is_named), key.wire)


def _mcuboot(key: PublicKey) -> bytes:
    bare = key.as_scheme("lms")
    if bare is None:
        raise UsageError(f"MCUboot takes one LMS tree, not {describe(key)}")
    return pasted.pem(_MCUBOOT_LABEL, bare.wire, width=76)  # as its imgtool writes it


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

    text = pasted.as_text(data) or ""
    if labels := [label for label, _ in pasted.pem_blocks(text)]:
        return all(label.endswith("PUBLIC KEY") for label in labels)
    if text.startswith("/* Public key in wire format ("):
        return True
    return bool(readings(pasted.whole(text) or data)) or x509.is_key_info(data)


def export_public_key(
    source: Source,
    form: Format,
    *,
    scheme: str | None = None,
    params: str | None = None,
    name: str = "hbs_public_key",
    prehash: str | None = None,
) -> bytes:
    """The public key of any key file, in another container.

    `name` is that of the C array. `prehash` gives DER and PEM the identifier of HashSLH-DSA.
    """
    key = load(source, scheme=scheme, params=params)
    key = replace(key, prehash=form_for(key, b"", prehash).prehash)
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
            return pasted.pem("PUBLIC KEY", _der(key))
        case "mcuboot":
            return _mcuboot(key)
    raise UsageError(f"unknown format {form!r}")
