"""Verifies a detached signature."""

import contextlib
from typing import Any

from hbsm4 import native, variants
from hbsm4.errors import RunError, UsageError, VerdictError
from hbsm4.native import Status
from hbsm4.native.pieces import verify_stream
from hbsm4.signer import publickeys
from hbsm4.signer.containers import signaturefile
from hbsm4.signer.containers.identify import PublicKey
from hbsm4.signer.containers.layouts import Layout
from hbsm4.signer.message import Message, Source

_REASONS = {
    Status.BAD_SIGNATURE: "it was not made over this file with this key",
    Status.SIGNATURE_LENGTH: "its length or typecodes are wrong for the key's parameter set",
    Status.SET_NOT_ALLOWED: "its typecodes are wrong for the key's parameter set",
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
    return InvalidSignatureError(f"invalid signature: {reason}")


def _in_either_lms_form(keys: list[PublicKey]) -> list[PublicKey]:
    twins = (key.as_scheme("hss" if key.scheme == "lms" else "lms") for key in keys)
    return [*keys, *filter(None, twins)]


def check(
    public_key: Source,
    message: Source,
    signature: Source,
    *,
    scheme: str | None = None,
    params: str | None = None,
    context: bytes = b"",
    prehash: str | None = None,
    digest: bool = False,
) -> Layout:
    """As `verify`, but returns the index too."""
    keys = publickeys.candidates(*publickeys.read(public_key), scheme, params)
    form = publickeys.form_for(keys[0], context, prehash, digest)
    possible = keys if scheme else _in_either_lms_form(keys)
    claimed = signaturefile.read(signature, lambda each: any(k.layout_of(each) for k in possible))
    # XMSS and XMSS^MT share identifiers, but no two such sets share a signature's length.
    key = next((key for key in possible if key.layout_of(claimed)), keys[0])
    if key not in keys and not key.is_bare_under_hss:
        header = "with" if key.scheme == "hss" else "without"
        raise UsageError(
            f"the signature is LMS {header} HSS's header, unlike the key; "
            f"if that is meant, give --scheme {key.scheme}"
        )
    with contextlib.closing(Message(message)) as text:
        if (layout := key.layout_of(claimed)) is None:
            raise _refusal(Status.SIGNATURE_LENGTH, key, claimed)
        if layout.obstacle:
            raise UsageError(f"cannot judge the signature: in one level, {layout.obstacle}")
        if params and layout.parts != (variants.parse(params),):
            raise _refusal(Status.SIGNATURE_TYPE, key, claimed)
        status = verify_stream(
            native.load(),
            layout.parts if len(layout.parts) > 1 else layout.parts[0],
            key.wire,
            form.pieces(text),
            claimed,
            bare_lms=key.scheme == "lms",
            mode=form.mode,
        )
    if status != Status.OK:
        raise _refusal(status, key, claimed)
    return layout


def verify(
    public_key: Source,
    message: Source,
    signature: Source,
    *,
    scheme: str | None = None,
    params: str | None = None,
    context: bytes = b"",
    prehash: str | None = None,
    digest: bool = False,
) -> variants.Variant | Layout:
    """Returns the parameter set of a valid signature, or raises InvalidSignatureError.

    Each of the three is bytes, or the name of a file. `params` admits that set alone. `context`,
    `prehash` and `digest` are for SLH-DSA. HSS whose levels differ in n or in hash is no variant;
    what is returned for it has a `name` and a `status` too.
    """
    form: dict[str, Any] = {"context": context, "prehash": prehash, "digest": digest}
    layout = check(public_key, message, signature, scheme=scheme, params=params, **form)
    return layout if len(layout.parts) > 1 else layout.parts[0]
