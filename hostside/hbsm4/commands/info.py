"""hbsm4 info."""

import json
from pathlib import Path

import click

from hbsm4 import signer
from hbsm4.commands._files import PATH
from hbsm4.commands._signer import format_option, input_path, params_option, scheme_option

_STATUS = {
    "approved": "approved (a parameter set of SP 800-208 or FIPS 205)",
    "rfc": "rfc (in RFC 8391, but not in SP 800-208)",
    "draft": "draft (in the draft of SP 800-230, which may change)",
    "research": "research (in no standard)",
}


def _of_key(key: signer.KeyInfo) -> dict[str, object]:
    return {
        "key": key.kind + ", encrypted" * bool(key.encrypted) + ", shared" * bool(key.shared),
        "scheme": f"{key.scheme}, {key.layers} level{'s' * (key.layers > 1)}",
        "set" if key.capacity else "top tree": key.variant,
        "standard name": key.standard_name,
        "pre-hash": key.prehash,
        "status": _STATUS[key.status],
        "security": f"{key.security_bits} bits",
        "signature size": key.signature_bytes and f"{key.signature_bytes} bytes",
        "capacity": key.capacity,
        "state": "none: signing leaves the key alone" if key.stateless else None,
        "count": "in its database: see 'hbsm4 key log --ledger'" if key.shared else None,
        "signatures used": key.used,
        "signatures left": "0 (the key is used up)" if key.left == 0 else key.left,
        "next index": key.next_index if key.left else None,
        "public key": key.public_key.hex(),
    }


def _of_signature(signature: signer.SignatureInfo) -> dict[str, object]:
    return {
        "signature": "not checked: 'hbsm4 verify' does that",
        "scheme": signature.scheme,
        "set": " or ".join(signature.variants),
        "index": signature.index,
        "signature size": f"{signature.signature_bytes} bytes",
    }


def _text(found: signer.KeyInfo | signer.SignatureInfo) -> str:
    rows = _of_key(found) if isinstance(found, signer.KeyInfo) else _of_signature(found)
    return "\n".join(f"{name + ':':17}{value}" for name, value in rows.items() if value is not None)


@click.command()
@click.argument("file", type=PATH)
@scheme_option
@params_option
@format_option
def command(file: Path, scheme: str | None, params: str | None, form: str) -> None:
    """Show a key's parameter set and the signatures left, or a signature's index.

    FILE is a key, a certificate or a signature; - is standard input.
    """
    found = signer.info(input_path(file), scheme=scheme, params=params)
    if form == "json":
        print(json.dumps(list(map(vars, found)), indent=1, default=bytes.hex))
    else:
        print(
            "\n\nThe same bytes could also be (choose with --scheme):\n\n".join(map(_text, found))
        )
