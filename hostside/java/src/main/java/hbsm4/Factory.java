package hbsm4;

import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactorySpi;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;

final class Factory extends KeyFactorySpi {
    private final Scheme scheme;
    private final String onlyVariant; // where the algorithm's name or identifier names one

    Factory(Scheme scheme, String onlyVariant) {
        this.scheme = scheme;
        this.onlyVariant = onlyVariant;
    }

    private <K extends Key> K ofThisScheme(K key) {
        Names.require(key.getAlgorithm().equals(scheme.algorithm()),
                "the key is for " + key.getAlgorithm() + ", not " + scheme.algorithm());
        if (onlyVariant != null) {
            String name = (key instanceof Hbsm4PublicKey publicKey ? publicKey.variant
                    : ((StatelessPrivateKey) key).variant).name();
            Names.require(name.equals(onlyVariant), "the key is of " + name + ", not " + onlyVariant);
        }
        return key;
    }

    private StatelessPrivateKey fromPkcs8(byte[] encoded) {
        try {
            return ofThisScheme(KeyEncodings.fromPkcs8(encoded));
        } finally {
            Arrays.fill(encoded, (byte) 0);
        }
    }

    @Override
    protected PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
        try {
            if (spec instanceof X509EncodedKeySpec x509) {
                return ofThisScheme(KeyEncodings.fromX509(x509.getEncoded()));
            }
            if (spec instanceof WireKeySpec wire) {
                return ofThisScheme(
                        new Hbsm4PublicKey(Names.parse(wire.variant()), wire.key().clone()));
            }
        } catch (IllegalArgumentException error) {
            throw new InvalidKeySpecException(error.getMessage());
        }
        throw new InvalidKeySpecException("pass an X509EncodedKeySpec or a WireKeySpec");
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
        if (!(spec instanceof PKCS8EncodedKeySpec pkcs8)) {
            throw new InvalidKeySpecException("pass a PKCS8EncodedKeySpec");
        }
        try {
            return fromPkcs8(pkcs8.getEncoded());
        } catch (IllegalArgumentException error) {
            throw new InvalidKeySpecException(error.getMessage());
        }
    }

    @Override
    protected <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> kind)
            throws InvalidKeySpecException {
        try {
            key = engineTranslateKey(key);
        } catch (InvalidKeyException error) {
            throw new InvalidKeySpecException(error.getMessage());
        }
        if (key instanceof Hbsm4PublicKey && kind.isAssignableFrom(X509EncodedKeySpec.class)) {
            return kind.cast(new X509EncodedKeySpec(key.getEncoded()));
        }
        if (key instanceof Hbsm4PublicKey ours && kind == WireKeySpec.class) {
            return kind.cast(new WireKeySpec(ours.variant.name(), ours.wire.clone()));
        }
        if (key instanceof StatelessPrivateKey && kind.isAssignableFrom(PKCS8EncodedKeySpec.class)) {
            return kind.cast(new PKCS8EncodedKeySpec(key.getEncoded()));
        }
        throw new InvalidKeySpecException("the key has no " + kind.getSimpleName());
    }

    /** Takes the keys of any provider, by their encodings. */
    @Override
    protected Key engineTranslateKey(Key key) throws InvalidKeyException {
        try {
            if (key instanceof Hbsm4PublicKey || key instanceof StatefulPrivateKey
                    || key instanceof StatelessPrivateKey) {
                return ofThisScheme(key);
            }
            byte[] encoded = key == null ? null : key.getEncoded();
            Names.require(encoded != null, "the key has no encoding");
            return key instanceof PublicKey ? ofThisScheme(KeyEncodings.fromX509(encoded))
                    : fromPkcs8(encoded.clone());
        } catch (IllegalArgumentException error) {
            throw new InvalidKeyException(error.getMessage());
        }
    }
}
