"""What a key file says about itself."""

from dataclasses import dataclass, replace
from typing import Literal

from hbsm4.signer.containers import foreign, publickey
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
    public = _describe(publickey.of_private(state), state.variant)
    key = replace(public, kind="private", encrypted=state.encrypted)
    if state.variant.stateless:
        return key
    used = state.used - state.owner.origin
    return replace(key, used=used, left=state.left, next_index=state.used)


def info(key: Source, *, scheme: str | None = None, params: str | None = None) -> list[KeyInfo]:
    """Describes a private or a public key: twice, if its bytes could be two schemes."""
    data, name = publickey.read(key)
    found = publickey.candidates(data, name, scheme, params)
    if data.startswith(keyfile.MAGIC):
        return [describe_private(keyfile.decode(data, name))]
    described = [_describe(each, parse(params) if params else each.named) for each in found]
    if foreign.is_private_key(data):
        return [replace(each, kind="private", encrypted=False) for each in described]
    return described
