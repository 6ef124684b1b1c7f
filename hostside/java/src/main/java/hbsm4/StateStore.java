package hbsm4;

import java.io.IOException;
import java.security.GeneralSecurityException;

/**
 * Where a stateful key lives. The state holds the secret seeds and the index of the next one-time
 * key. A store is the key's ledger: it must never give an older state than the last that it took,
 * for two signatures with one index let anyone forge. The caller wipes the arrays afterwards, so a
 * store keeps copies.
 */
public interface StateStore {
    /** Turns the stored state into the next one. */
    @FunctionalInterface
    interface Change {
        byte[] apply(byte[] state) throws GeneralSecurityException;
    }

    /** Stores a new key durably. It throws if it holds a key already, and then changes nothing. */
    void create(byte[] state) throws IOException;

    byte[] read() throws IOException;

    /**
     * Calls {@code change} once, with the current state, and returns only when the result is
     * durable. No other update of this key, by any thread or process, may run meanwhile.
     */
    void update(Change change) throws IOException, GeneralSecurityException;

    /** A layer's tree nodes, or null. They are public, and are checked before they are used. */
    default byte[] readNodes(int layer) throws IOException {
        return null;
    }

    /** May keep them, to spare the next process the building of a tree. */
    default void writeNodes(int layer, byte[] nodes) throws IOException {}
}
