"""SubjectPublicKeyInfo, alone or in a certificate or request (RFC 9708, RFC 9802, RFC 9909)."""

from typing import Any

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import char, univ
from pyasn1_modules import rfc2986, rfc5280

from hbsm4.errors import UsageError
from hbsm4.signer.containers import unread
from hbsm4.variants import oids
from hbsm4.variants.oids import Algorithm


def name_algorithm(identifier: Any, algorithm: Algorithm) -> None:
    """Fills in an AlgorithmIdentifier."""
    oid = oids.NAMED_VARIANT if algorithm.is_named else oids.identifier(algorithm)
    identifier["algorithm"] = univ.ObjectIdentifier(oid)
    if algorithm.is_named:
        identifier["parameters"] = univ.Any(encoder.encode(char.UTF8String(algorithm.name)))


def algorithm_named(identifier: Any) -> tuple[str, Algorithm | None]:
    oid, parameters = str(identifier["algorithm"]), identifier["parameters"]
    if oid == oids.NAMED_VARIANT and parameters.isValue:
        name = parse(bytes(parameters), char.UTF8String())
        text = "" if name is None else bytes(name).decode(errors="replace")
        return oid, Algorithm(text, is_named=True)
    return oid, oids.ALGORITHMS.get(oid)


def encode(algorithm: Algorithm, key: bytes) -> bytes:
    info = rfc5280.SubjectPublicKeyInfo()
    name_algorithm(info["algorithm"], algorithm)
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


def _key_info(data: bytes) -> Any:
    if (certificate := parse(data, rfc5280.Certificate())) is not None:
        return certificate["tbsCertificate"]["subjectPublicKeyInfo"]
    if (request := parse(data, rfc2986.CertificationRequest())) is not None:
        return request["certificationRequestInfo"]["subjectPKInfo"]
    if (info := parse(data, rfc5280.SubjectPublicKeyInfo())) is not None:
        return info
    kind = unread.kind_of(data)
    raise UsageError(f"it is {kind}, which is not read" if kind else "its DER is damaged")


def decode(data: bytes) -> tuple[Algorithm, bytes]:
    """The algorithm, and the key in wire format. A certificate or a request is not judged."""
    info = _key_info(data)
    (oid, algorithm), bits = algorithm_named(info["algorithm"]), info["subjectPublicKey"]
    if oid in oids.MAKERS_FORMS:
        raise UsageError(f"it is {oids.MAKERS_FORMS[oid]}, which follows no RFC")
    if algorithm is None:
        raise UsageError(f"its algorithm, {oid}, is not HSS, XMSS, XMSS^MT or SLH-DSA")
    if info["algorithm"]["parameters"].isValue != algorithm.is_named or len(bits) % 8:
        raise UsageError("its key has parameters or spare bits, which its RFC forbids")
    key = bytes(bits.asOctets())
    # An SLH-DSA key is random bytes, and so may pass for an OCTET STRING.
    return algorithm, key if algorithm.stateless else unwrapped(key)
