"""The public key of any key file, ours or another tool's, as the user's options narrow it."""

from dataclasses import replace

from hbsm4 import variants
from hbsm4.errors import UsageError
from hbsm4.signer.containers import foreign, publickey
from hbsm4.signer.containers.identify import SCHEMES, PublicKey, readings
from hbsm4.signer.containers.publickey import Format, describe
from hbsm4.signer.custody import keyfile
from hbsm4.signer.message import Source, read_whole
from hbsm4.signer.stateless import Form
from hbsm4.variants import Variant

MAX_BYTES = 1 << 20


def of_private(state: keyfile.KeyState) -> PublicKey:
    return next(
        key for key in readings(state.public_key, state.variant) if key.admits(state.variant)
    )


def read(source: Source) -> tuple[bytes, str]:
    return read_whole(source, "the key", MAX_BYTES)


def _of_file(data: bytes, name: str, named: Variant | None) -> list[PublicKey]:
    if data.startswith(keyfile.MAGIC):
        return [of_private(keyfile.decode(data, name))]
    # A certificate is often stored with its private key, which is then of no concern.
    if not publickey.has_pem_label(data) and (secret := foreign.read(data, name)):
        (key,) = readings(secret.public_key, secret.variant)
        return [replace(key, prehash=secret.prehash)]
    try:
        return publickey.parse(data, named)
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
        raise UsageError(f"{name} is not a key of {params or 'a known set'}")

    is_a = " or ".join(f"an {key.scheme} key ({describe(key)})" for key in found)
    if scheme is not None:
        found = list(filter(None, (key.as_scheme(scheme.lower()) for key in found)))
    if named is not None:
        found = [key for key in found if key.admits(named)]
    if not found:
        raise UsageError(f"{name} is {is_a}, not {' '.join(filter(None, (scheme, params)))}")
    return found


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


def form_for(key: PublicKey, context: bytes, prehash: str | None, digest: bool = False) -> Form:
    """A key under an OID of HashSLH-DSA brings its pre-hash, and admits no other."""
    form = Form.of(key.named, context, key.prehash if prehash is None else prehash, digest)
    if key.prehash not in (None, form.prehash):
        raise UsageError(f"the key's identifier names the pre-hash {key.prehash}, not {prehash}")
    return form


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
    return publickey.written(replace(key, prehash=form_for(key, b"", prehash).prehash), form, name)
