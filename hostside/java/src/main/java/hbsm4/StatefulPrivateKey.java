package hbsm4;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SignatureException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/**
 * A private key of LMS, HSS, XMSS or XMSS^MT. It signs only once it is bound to a store. It has no
 * encoding and cannot be serialised or cloned, because a copy would use its one-time keys again.
 */
public final class StatefulPrivateKey implements PrivateKey {
    private static final long serialVersionUID = 1;

    private final transient Variant variant;
    private final transient byte[] seeds;
    private final transient int[] set;
    private final transient KeptNodes nodes;
    private final transient Hbsm4PublicKey publicKey;
    private transient KeyState last; // the newest state that this object has made or loaded
    private transient long usedAtLeast; // what the store is known to have taken
    private transient StateStore store;
    private transient boolean isDestroyed;

    private StatefulPrivateKey(Variant variant, KeyState state, KeptNodes nodes) {
        this.variant = variant;
        this.set = variant.numbers();
        this.seeds = state.seeds();
        this.last = state;
        this.usedAtLeast = state.used();
        this.nodes = nodes;
        publicKey = new Hbsm4PublicKey(variant, state.publicKey());
    }

    static StatefulPrivateKey generate(Variant variant, byte[] seeds, int threads) {
        KeptNodes nodes = new KeptNodes(variant, seeds, threads);
        List<KeyState.Tree> trees = new ArrayList<>();
        for (int layer = 0; layer < variant.layers(); layer++) {
            trees.add(new KeyState.Tree(0, nodes.build(layer, 0).root(), new byte[0]));
        }
        return new StatefulPrivateKey(variant,
                new KeyState(variant, seeds, 0, variant.capacity(), trees), nodes);
    }

    /** The key that a store holds, bound to it. Any number of objects may share one store. */
    public static StatefulPrivateKey load(StateStore store) throws IOException, InvalidKeyException {
        KeyState state = read(store);
        StatefulPrivateKey key = new StatefulPrivateKey(state.variant(), state, new KeptNodes(
                state.variant(), state.seeds(), Runtime.getRuntime().availableProcessors()));
        key.store = store;
        key.nodes.keepIn(store);
        return key;
    }

    private static KeyState read(StateStore store) throws IOException, InvalidKeyException {
        byte[] bytes = store.read();
        try {
            return KeyState.decode(bytes);
        } finally {
            Arrays.fill(bytes, (byte) 0);
        }
    }

    /** Puts a new key into an empty store. A key is bound once, for two stores would be two copies. */
    public synchronized void bind(StateStore emptyStore) throws IOException {
        if (store != null || isDestroyed) {
            throw new IllegalStateException("the key is bound already, or destroyed");
        }
        byte[] bytes = last.encode();
        try {
            emptyStore.create(bytes);
        } finally {
            Arrays.fill(bytes, (byte) 0);
        }
        store = emptyStore;
        nodes.keepIn(store);
    }

    public PublicKey publicKey() {
        return publicKey;
    }

    /** The signatures that the key can still make, as its store says now. */
    public synchronized long remaining() throws IOException, InvalidKeyException {
        if (store == null) {
            return variant.capacity();
        }
        KeyState state = read(store);
        state.wipe();
        return state.end() - state.used();
    }

    Variant variant() {
        return variant;
    }

    synchronized void requireUsable() throws InvalidKeyException {
        if (isDestroyed || store == null) {
            throw new InvalidKeyException(isDestroyed ? "the key is destroyed"
                    : "a stateful key signs only once it is bound to a StateStore");
        }
    }

    /** An index that the store counts as spent, with all that does not depend on the message. */
    private record Reserved(long index, byte[] seeds, byte[] root, byte[] frame) {}

    byte[] sign(Message message, long tries) throws IOException, GeneralSecurityException {
        Reserved spent = reserve();
        try {
            return Native.sign(set, spent.seeds, spent.root, spent.index, tries, message,
                    spent.frame);
        } finally {
            Arrays.fill(spent.seeds, (byte) 0);
        }
    }

    private synchronized Reserved reserve() throws IOException, GeneralSecurityException {
        requireUsable();
        AtomicReference<byte[]> written = new AtomicReference<>();
        AtomicReference<byte[]> frame = new AtomicReference<>();
        try {
            store.update(bytes -> {
                frame.set(advance(checked(bytes)));
                written.set(last.encode());
                return written.get();
            });
        } finally {
            if (written.get() != null) {
                Arrays.fill(written.get(), (byte) 0);
            }
        }
        if (written.get() == null) {
            throw new SignatureException("the store did not apply the change");
        }
        usedAtLeast = last.used();
        return new Reserved(last.used() - 1, seeds.clone(), last.root(), frame.get());
    }

    private KeyState checked(byte[] bytes) throws GeneralSecurityException {
        KeyState state = KeyState.decode(bytes);
        boolean isThisKey = MessageDigest.isEqual(state.seeds(), seeds) && state.variant().equals(variant);
        state.wipe();
        if (!isThisKey) {
            throw new SignatureException("the store now holds another key");
        }
        if (state.used() < usedAtLeast) {
            throw new SignatureException("the store has gone back from index " + usedAtLeast
                    + " to " + state.used() + ", so its one-time keys are spent");
        }
        if (state.used() == state.end()) {
            throw new SignatureException("the key is used up");
        }
        return state;
    }

    /** Sets {@code last} to the state after the next signature, and returns that one's frame. */
    private byte[] advance(KeyState state) throws SignatureException {
        long[] numbers = state.trees().stream().mapToLong(KeyState.Tree::number).toArray();
        byte[][] roots = state.trees().stream().map(KeyState.Tree::root).toArray(byte[][]::new);
        byte[][] parts = state.trees().stream().map(KeyState.Tree::signature).toArray(byte[][]::new);
        try {
            byte[] frame = Native.advance(set, seeds, state.used(), numbers, roots, parts, nodes);
            last = new KeyState(variant, seeds, state.used() + 1, state.end(),
                    IntStream.range(0, numbers.length)
                            .mapToObj(at -> new KeyState.Tree(numbers[at], roots[at], parts[at]))
                            .toList());
            return frame;
        } catch (IllegalArgumentException error) {
            throw new SignatureException("nothing was signed: " + error.getMessage());
        }
    }

    @Override
    public String getAlgorithm() {
        return variant.scheme().algorithm();
    }

    @Override
    public String getFormat() {
        return null;
    }

    @Override
    public byte[] getEncoded() {
        return null;
    }

    /** Wipes this object's seeds. The store keeps the key. */
    @Override
    public synchronized void destroy() {
        Arrays.fill(seeds, (byte) 0);
        isDestroyed = true;
    }

    @Override
    public synchronized boolean isDestroyed() {
        return isDestroyed;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        throw new NotSerializableException("a copy of a stateful key would reuse one-time keys");
    }

    private void readObject(ObjectInputStream in) throws IOException {
        throw new NotSerializableException(StatefulPrivateKey.class.getName());
    }
}
