"""SubjectPublicKeyInfo, alone or in a certificate (RFC 9708, RFC 9802 and RFC 9909)."""

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import char, univ
from pyasn1_modules import rfc5280

from hbsm4.errors import UsageError
from hbsm4.variants import oids
from hbsm4.variants.oids import Algorithm


def encode(algorithm: Algorithm, key: bytes) -> bytes:
    info = rfc5280.SubjectPublicKeyInfo()
    oid = oids.NAMED_VARIANT if algorithm.is_named else oids.identifier(algorithm)
    info["algorithm"]["algorithm"] = univ.ObjectIdentifier(oid)
    if algorithm.is_named:
        info["algorithm"]["parameters"] = univ.Any(encoder.encode(char.UTF8String(algorithm.name)))
    info["subjectPublicKey"] = univ.BitString.fromOctetString(key)
    return bytes(encoder.encode(info))


def parse(data: bytes, shape: object) -> univ.Sequence | None:
    """None unless all of the data is DER of that shape."""
    try:
        value, rest = decoder.decode(data, asn1Spec=shape)
    except (PyAsn1Error, ValueError, TypeError, OverflowError, RecursionError):
        return None
    return None if rest else value


def is_key_info(data: bytes) -> bool:
    return parse(data, rfc5280.SubjectPublicKeyInfo()) is not None


def unwrapped(key: bytes) -> bytes:
    """RFC 8708 and the drafts of RFC 9802 put a stateful key inside an OCTET STRING."""
    inner = parse(key, univ.OctetString())
    return key if inner is None else bytes(inner)


def decode(data: bytes) -> tuple[Algorithm, bytes]:
    """The algorithm, and the key in wire format. A certificate itself is not judged."""
    info = parse(data, rfc5280.SubjectPublicKeyInfo())
    if info is None:
        certificate = parse(data, rfc5280.Certificate())
        if certificate is None:
            raise UsageError(
                "it is neither a public key nor an X.509 certificate, or it is damaged"
            )
        info = certificate["tbsCertificate"]["subjectPublicKeyInfo"]

    oid, bits = str(info["algorithm"]["algorithm"]), info["subjectPublicKey"]
    parameters = info["algorithm"]["parameters"]
    if oid == oids.NAMED_VARIANT and parameters.isValue and len(bits) % 8 == 0:
        name = parse(bytes(parameters), char.UTF8String())
        text = "" if name is None else bytes(name).decode(errors="replace")
        return Algorithm(text, is_named=True), bytes(bits.asOctets())
    if oid in oids.MAKERS_FORMS:
        raise UsageError(f"it is {oids.MAKERS_FORMS[oid]}, which follows no RFC")
    if oid not in oids.ALGORITHMS:
        raise UsageError(f"its algorithm, {oid}, is not HSS, XMSS, XMSS^MT or SLH-DSA")
    if parameters.isValue or len(bits) % 8:
        raise UsageError("its key has parameters or spare bits, which its RFC forbids")
    algorithm, key = oids.ALGORITHMS[oid], bytes(bits.asOctets())
    # An SLH-DSA key is random bytes, and so may pass for an OCTET STRING.
    return algorithm, key if algorithm.stateless else unwrapped(key)
