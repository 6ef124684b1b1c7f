"""What a key file or a signature says about itself."""

from dataclasses import dataclass, replace
from typing import Literal

from hbsm4.errors import UsageError
from hbsm4.signer import publickeys
from hbsm4.signer.containers import foreign, layouts, signaturefile
from hbsm4.signer.containers.identify import PublicKey
from hbsm4.signer.custody import keyfile
from hbsm4.signer.message import Source
from hbsm4.variants import Variant, parse


@dataclass(frozen=True)
class KeyInfo:
    """None stands for what a public key cannot tell. An HSS one names its top tree alone."""

    kind: Literal["private", "public"]
    scheme: str
    stateless: bool  # if so, nothing is counted
    layers: int
    variant: str  # of the top tree, where `capacity` is None
    standard_name: str | None
    status: str  # approved, rfc, draft or research
    security_bits: int
    public_key: bytes
    signature_bytes: int | None
    capacity: int | None
    used: int | None = None  # or skipped, of the indices that this file was given
    left: int | None = None
    prehash: str | None = None  # the only one allowed, where the key's OID is HashSLH-DSA's
    next_index: int | None = None  # the file owns `left` indices from here
    encrypted: bool | None = None
    shared: bool | None = None  # if so, its database does the counting


@dataclass(frozen=True)
class SignatureInfo:
    """What an unchecked signature claims. Those of XMSS and SLH-DSA do not name their set."""

    kind: Literal["signature"]
    scheme: str
    index: int | None  # None in a stateless scheme
    variants: tuple[str, ...]  # each that it could be of
    signature_bytes: int


def _describe(key: PublicKey, variant: Variant) -> KeyInfo:
    whole = variant.layers == key.layers
    is_research = key.is_research or key.before_fips_205
    return KeyInfo(
        kind="public",
        scheme=key.scheme,
        stateless=variant.stateless,
        layers=key.layers,
        variant=variant.name,
        standard_name=None if is_research else variant.standard_name,
        status="research" if is_research else variant.status,
        security_bits=variant.security_bits,
        public_key=key.wire,
        signature_bytes=key.signature_bytes(variant) if whole else None,
        capacity=variant.capacity if whole else None,
        prehash=key.prehash,
    )


def describe_private(state: keyfile.KeyState) -> KeyInfo:
    public = _describe(publickeys.of_private(state), state.variant)
    key = replace(public, kind="private", encrypted=state.encrypted, shared=bool(state.share))
    if state.variant.stateless or state.share:
        return key
    used = state.used - state.owner.origin
    return replace(key, used=used, left=state.left, next_index=state.used)


def _describe_signature(data: bytes, params: str | None) -> list[SignatureInfo]:
    named = parse(params) if params else None
    try:
        wire = signaturefile.unpack(data, lambda each: layouts.readings(each, named))
    except UsageError:
        return []
    sets: dict[tuple[str, int | None], list[str]] = {}
    for each in layouts.readings(wire, named):
        sets.setdefault((each.scheme, each.index), []).append(each.name)
    return [SignatureInfo("signature", *claim, tuple(sets[claim]), len(wire)) for claim in sets]


def info(
    key: Source, *, scheme: str | None = None, params: str | None = None
) -> list[KeyInfo] | list[SignatureInfo]:
    """Describes a key or a signature: twice, if its bytes could be two schemes."""
    data, name = publickeys.read(key)
    try:
        found = publickeys.candidates(data, name, scheme, params)
    except UsageError:
        if not foreign.is_private_key(data) and (signatures := _describe_signature(data, params)):
            return [each for each in signatures if each.scheme == scheme] or signatures
        raise
    if data.startswith(keyfile.MAGIC):
        return [describe_private(keyfile.decode(data, name))]
    described = [_describe(each, parse(params) if params else each.named) for each in found]
    if foreign.is_private_key(data):
        return [replace(each, kind="private", encrypted=False, shared=False) for each in described]
    return described
