"""Verifies a detached signature."""

import contextlib

from hbsm4 import native, variants
from hbsm4.errors import RunError, UsageError, VerdictError
from hbsm4.native import Status
from hbsm4.native.pieces import verify_stream
from hbsm4.signer.containers import publickey, signaturefile
from hbsm4.signer.containers.identify import PublicKey
from hbsm4.signer.message import Message, Source

_REASONS = {
    Status.BAD_SIGNATURE: "it was not made over this file with this key",
    Status.SIGNATURE_LENGTH: "its length is wrong for the key's parameter set",
    Status.INDEX_RANGE: "its index lies outside the tree",
    Status.SIGNATURE_TYPE: "its typecodes are wrong for the key's parameter set",
}


class InvalidSignatureError(VerdictError):
    """A signature is malformed, or is not of this message under this key."""


def _refusal(status: Status, key: PublicKey, signature: bytes) -> RunError | UsageError:
    if status not in _REASONS:
        return native.LibraryError(status)
    if key.before_fips_205 and status == Status.BAD_SIGNATURE:
        return UsageError(
            "cannot judge the signature: it is not valid under FIPS 205, but the key's identifier "
            "is that of SPHINCS+ or a draft, whose signatures differ and are not supported"
        )
    reason = _REASONS[status] if signature else "it is empty"
    if key.named.stateless and status == Status.BAD_SIGNATURE:
        reason += ", context and pre-hash"
    for scheme, header in (("lms", "without"), ("hss", "with")):
        if not key.fits(signature) and (twin := key.as_scheme(scheme)) and twin.fits(signature):
            reason += f"; if it is meant to be {header} HSS's header, give --scheme {scheme}"
    return InvalidSignatureError(f"invalid signature: {reason}")


def verify(
    public_key: Source,
    message: Source,
    signature: Source,
    *,
    scheme: str | None = None,
    params: str | None = None,
    context: bytes = b"",
    prehash: str | None = None,
) -> variants.Variant:
    """Returns the parameter set of a valid signature, or raises InvalidSignatureError.

    Each of the three is bytes, or the name of a file. `params` admits that set alone.
    `context` and `prehash` are for SLH-DSA.
    """
    data, name = publickey.read(public_key)
    keys = publickey.candidates(data, name, scheme, params)
    form = publickey.form_for(keys[0], context, prehash)
    claimed = signaturefile.read(signature, lambda each: any(key.fits(each) for key in keys))
    # XMSS and XMSS^MT share identifiers, but no two such sets share a signature's length.
    key = next((key for key in keys if key.fits(claimed)), keys[0])
    with contextlib.closing(Message(message)) as text:
        variant = variants.parse(params) if params else key.variant_of(claimed)
        if variant is None:
            raise _refusal(Status.SIGNATURE_TYPE, key, claimed)
        status = verify_stream(
            native.load(),
            variant,
            key.wire,
            form.pieces(text),
            claimed,
            bare_lms=key.scheme == "lms",
            mode=form.mode,
        )
    if status != Status.OK:
        raise _refusal(status, key, claimed)
    return variant
