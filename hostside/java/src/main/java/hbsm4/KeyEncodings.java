package hbsm4;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** SubjectPublicKeyInfo and PKCS#8 (RFC 9708, RFC 9802 and RFC 9909). */
final class KeyEncodings {
    /** An object identifier, as text and as DER in hex. It names a variant or only a scheme. */
    record Algorithm(String oid, String der, Scheme scheme, String variant) {}

    /** A key is written under the first that fits it. */
    static final List<Algorithm> STANDARD = Sets.table("oid").entrySet().stream()
            .map(row -> standard(row.getKey(), row.getValue().get(0), row.getValue().get(1))).toList();

    /** Ours, for a variant that no standard identifies. Its parameter is the variant's name. */
    private static final String NAMED = Sets.row("constant", "named-oid").get(0);
    private static final HexFormat HEX = HexFormat.of();

    private KeyEncodings() {}

    private static Algorithm standard(String oid, String der, String name) {
        return name.startsWith(Scheme.SLH_DSA.word) ? new Algorithm(oid, der, Scheme.SLH_DSA, name)
                : new Algorithm(oid, der, Scheme.valueOf(name.toUpperCase(Locale.ROOT)), null);
    }

    private static byte[] identifier(Variant variant) {
        boolean namesItself = variant.scheme() != Scheme.SLH_DSA
                && (!Identifiers.isHashed(variant.encoding())
                        || Sets.table("identifiers").containsKey(variant.name()));
        for (Algorithm known : STANDARD) {
            if (namesItself ? known.scheme == variant.scheme() : variant.name().equals(known.variant)) {
                return Der.of(Der.SEQUENCE, Der.of(Der.OID, HEX.parseHex(known.der)));
            }
        }
        return Der.of(Der.SEQUENCE, Der.of(Der.OID, HEX.parseHex(NAMED)),
                Der.of(Der.UTF8_STRING, variant.name().getBytes(StandardCharsets.UTF_8)));
    }

    private static Algorithm algorithm(Der identifier) {
        String der = HEX.formatHex(identifier.next(Der.OID).rest());
        if (der.equals(NAMED)) {
            Variant variant = Names.parse(
                    new String(identifier.last(Der.UTF8_STRING).rest(), StandardCharsets.UTF_8));
            return new Algorithm(null, der, variant.scheme(), variant.name());
        }
        // JDK 17 adds a NULL to the identifiers that it does not know.
        Names.require(identifier.isEmpty() || identifier.last(Der.NULL).isEmpty(),
                "the key has parameters, which its RFC forbids");
        return STANDARD.stream().filter(known -> known.der.equals(der)).findFirst().orElseThrow(
                () -> new IllegalArgumentException("the key is not of HSS, XMSS or pure SLH-DSA"));
    }

    static byte[] x509(Variant variant, byte[] wire) {
        return Der.of(Der.SEQUENCE, identifier(variant), Der.of(Der.BIT_STRING, new byte[1], wire));
    }

    static byte[] pkcs8(Variant variant, byte[] secretKey) {
        byte[] wrapped = Der.of(Der.OCTET_STRING, secretKey);
        byte[] encoded = Der.of(Der.SEQUENCE, Der.of(Der.INTEGER, new byte[1]), identifier(variant),
                wrapped);
        Arrays.fill(wrapped, (byte) 0);
        return encoded;
    }

    /** Both readers throw IllegalArgumentException, with the reason. */
    static Hbsm4PublicKey fromX509(byte[] encoded) {
        Der info = new Der(encoded).last(Der.SEQUENCE);
        Algorithm algorithm = algorithm(info.next(Der.SEQUENCE));
        byte[] bits = info.last(Der.BIT_STRING).rest();
        Names.require(bits.length > 1 && bits[0] == 0, "the key is not whole bytes");
        byte[] wire = Arrays.copyOfRange(bits, 1, bits.length);
        if (algorithm.variant != null) {
            return new Hbsm4PublicKey(Names.parse(algorithm.variant), wire);
        }
        if (wire[0] == Der.OCTET_STRING) { // as in RFC 8708; no identifier starts so
            wire = new Der(wire).last(Der.OCTET_STRING).rest();
        }
        return Hbsm4PublicKey.identify(algorithm.scheme, wire);
    }

    static StatelessPrivateKey fromPkcs8(byte[] encoded) {
        Der info = new Der(encoded).last(Der.SEQUENCE);
        info.next(Der.INTEGER);
        Algorithm algorithm = algorithm(info.next(Der.SEQUENCE));
        Names.require(algorithm.scheme == Scheme.SLH_DSA,
                "a stateful private key is never imported: two signers would reuse one-time keys");
        return new StatelessPrivateKey(Names.parse(algorithm.variant),
                info.next(Der.OCTET_STRING).rest());
    }
}
