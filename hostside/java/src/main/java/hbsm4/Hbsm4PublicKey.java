package hbsm4;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.nio.ByteBuffer;
import java.security.KeyRep;
import java.security.PublicKey;
import java.security.SignatureException;
import java.util.Arrays;

/** A public key. That of HSS names its top tree alone, and each signature names the others. */
final class Hbsm4PublicKey implements PublicKey {
    private static final long serialVersionUID = 1;
    private static final int MOST_HSS_LEVELS = 8;

    final transient Variant variant;
    final transient byte[] wire;
    private final transient int[] set;

    /** Throws IllegalArgumentException unless the bytes are a key of that variant. */
    Hbsm4PublicKey(Variant named, byte[] wire) {
        Names.require(wire.length == named.publicKeyBytes(), "the key has the wrong length");
        ByteBuffer words = ByteBuffer.wrap(wire);
        Variant.Level top = named.levels().get(named.layers() - 1);
        if (named.scheme() == Scheme.HSS) {
            Names.require(words.getInt(0) >= 1 && words.getInt(0) <= MOST_HSS_LEVELS
                    && words.getInt(4) == top.treeId() && words.getInt(8) == top.otsId(),
                    "the key is of another parameter set");
            named = Identifiers.identify(Scheme.HSS, top.treeId(), top.otsId());
        } else if (named.scheme() != Scheme.SLH_DSA) {
            Names.require(words.getInt(0) == top.treeId(), "the key is of another parameter set");
        }
        this.variant = named;
        this.wire = wire;
        this.set = named.numbers();
    }

    /** A stateful key, by the identifiers in it. */
    static Hbsm4PublicKey identify(Scheme scheme, byte[] wire) {
        Names.require(wire.length >= 12, "the key is too short");
        if (scheme == Scheme.HSS && wire.length % 8 == 0) { // bare LMS, as Caliptra wraps it
            wire = ByteBuffer.allocate(4 + wire.length).putInt(1).put(wire).array();
        }
        ByteBuffer words = ByteBuffer.wrap(wire);
        return new Hbsm4PublicKey(scheme == Scheme.HSS
                ? Identifiers.identify(scheme, words.getInt(4), words.getInt(8))
                : Identifiers.identify(scheme, words.getInt(0), 0), wire);
    }

    boolean verify(Message message, byte[] signature, byte[] context)
            throws IOException, SignatureException {
        int status;
        try {
            status = Native.verify(setOf(signature), wire, signature,
                    variant.scheme() == Scheme.SLH_DSA ? context : null, message);
        } catch (IllegalArgumentException | IndexOutOfBoundsException error) {
            throw new SignatureException("the signature names no known levels", error);
        }
        if (status != Native.OK && status != Native.BAD_SIGNATURE) {
            throw new SignatureException("the signature's length or form does not fit the key");
        }
        return status == Native.OK;
    }

    /** RFC 8554 section 6.2: each upper signature is followed by the key of the tree below. */
    private int[] setOf(byte[] signature) {
        if (variant.scheme() != Scheme.HSS || wire[3] == 1) {
            return set;
        }
        ByteBuffer words = ByteBuffer.wrap(signature);
        Variant tree = variant;
        int[] levels = tree.levelNumbers();
        for (int layers = 1, offset = Integer.BYTES; layers < wire[3]; layers++) {
            offset += 12 + (1 + tree.chains(0) + tree.height(0)) * tree.n();
            tree = Identifiers.identify(Scheme.HSS, words.getInt(offset), words.getInt(offset + 4));
            offset += tree.publicKeyBytes() - Integer.BYTES;
            levels = Variant.joined(tree.levelNumbers(), levels);
        }
        return Variant.joined(tree.shapeNumbers(wire[3]), levels);
    }

    @Override
    public String getAlgorithm() {
        return variant.scheme().algorithm();
    }

    @Override
    public String getFormat() {
        return "X.509";
    }

    @Override
    public byte[] getEncoded() {
        return KeyEncodings.x509(variant, wire);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Hbsm4PublicKey key && variant.equals(key.variant)
                && Arrays.equals(wire, key.wire);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(wire);
    }

    private Object writeReplace() {
        return new KeyRep(KeyRep.Type.PUBLIC, getAlgorithm(), getFormat(), getEncoded());
    }

    private void readObject(ObjectInputStream in) throws IOException {
        throw new NotSerializableException(Hbsm4PublicKey.class.getName());
    }
}
