package hbsm4;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that a store holds of a stateful key. It has the indices from used to before end. */
record KeyState(Variant variant, byte[] seeds, long used, long end, List<Tree> trees) {
    /** How every private key of this project starts. */
    static final byte[] FAMILY = "HBSM4".getBytes(StandardCharsets.US_ASCII);

    private static final byte[] MAGIC = "HBSM4JVM".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 2; // docs/formats.md

    /** The tree that a layer last used, and the layer above's signature of its root, if made. */
    record Tree(long number, byte[] root, byte[] signature) {}

    byte[] root() {
        return trees.get(trees.size() - 1).root;
    }

    byte[] publicKey() {
        return Native.publicKey(variant.numbers(), seeds, root());
    }

    byte[] encode() {
        List<byte[]> fields = new ArrayList<>(List.of(
                variant.name().getBytes(StandardCharsets.US_ASCII), seeds, bytesOf(used), bytesOf(end)));
        for (Tree tree : trees) {
            fields.addAll(List.of(bytesOf(tree.number), tree.root, tree.signature));
        }
        int length = MAGIC.length + Integer.BYTES
                + fields.stream().mapToInt(field -> Integer.BYTES + field.length).sum();
        ByteBuffer out = ByteBuffer.allocate(length + Checksum.BYTES).put(MAGIC).putInt(VERSION);
        fields.forEach(field -> out.putInt(field.length).put(field));
        return out.put(Checksum.of(out.array(), length)).array();
    }

    private static byte[] bytesOf(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    static KeyState decode(byte[] bytes) throws InvalidKeyException {
        int length = bytes.length - Checksum.BYTES;
        if (length < MAGIC.length + Integer.BYTES
                || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new InvalidKeyException("the store holds no state of hbsm4's Java provider; "
                    + "the .key files of the hbsm4 command are for that command alone");
        }
        if (!MessageDigest.isEqual(Checksum.of(bytes, length),
                Arrays.copyOfRange(bytes, length, bytes.length))) {
            throw new InvalidKeyException("the stored state is damaged: its checksum is wrong");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, MAGIC.length, length - MAGIC.length);
        int version = in.getInt();
        if (version < 1 || version > VERSION) {
            throw new InvalidKeyException("the stored state has format version " + version
                    + "; this hbsm4 reads up to " + VERSION);
        }
        try {
            Native.load();
            Variant variant = Names.parse(new String(field(in), StandardCharsets.US_ASCII));
            KeyState state = new KeyState(variant, field(in), number(in),
                    version > 1 ? number(in) : variant.capacity(), new ArrayList<>());
            while (in.hasRemaining()) {
                state.trees.add(new Tree(number(in), field(in), field(in)));
            }
            Names.require(state.isConsistent(), "it does not fit its parameters");
            return state;
        } catch (BufferUnderflowException error) {
            throw new InvalidKeyException("the stored state is cut short");
        } catch (IllegalArgumentException error) {
            throw new InvalidKeyException("the stored state is unusable: " + error.getMessage());
        }
    }

    private static long number(ByteBuffer in) {
        return ByteBuffer.wrap(field(in)).getLong();
    }

    private static byte[] field(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] field = new byte[length];
        in.get(field);
        return field;
    }

    private boolean isConsistent() {
        boolean fits = variant.scheme() != Scheme.SLH_DSA && seeds.length == variant.seedBytes()
                && trees.size() == variant.layers()
                && 0 <= used && used <= end && end <= variant.capacity();
        for (int layer = 0; fits && layer < trees.size(); layer++) {
            Tree tree = trees.get(layer);
            fits = tree.root.length == variant.n() && (layer + 1 == trees.size() ? tree.number == 0
                    : tree.number >>> variant.height(layer + 1) == trees.get(layer + 1).number);
        }
        return fits;
    }

    void wipe() {
        Arrays.fill(seeds, (byte) 0);
    }
}
