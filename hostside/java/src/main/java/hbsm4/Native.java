package hbsm4;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProviderException;

/**
 * The C library, through src/main/c/jni.c. A {@code set} is {@link Variant#numbers}. No handle
 * outlives a call, so no secret stays in native memory.
 */
final class Native {
    // hbs/status.h
    static final int OK = 0;
    static final int BAD_SIGNATURE = -1;

    private static boolean isLoaded;

    private Native() {}

    static synchronized void load() {
        if (isLoaded) {
            return;
        }
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        try (InputStream library = Native.class.getResourceAsStream(platform + "/libhbsm4.so")) {
            if (library == null) {
                throw new ProviderException("hbsm4.jar has no native library for " + platform
                        + "; build it on that platform with 'make java'");
            }
            Path file = Files.createTempFile("libhbsm4", ".so");
            try {
                Files.write(file, library.readAllBytes());
                System.load(file.toAbsolutePath().toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException | UnsatisfiedLinkError error) {
            throw new ProviderException("cannot load hbsm4's native library, which is unpacked "
                    + "into java.io.tmpdir: " + error.getMessage(), error);
        }
        selectBackEnd("auto", true);
        isLoaded = true;
    }

    /** For the whole process, while no other thread computes. False if the processor lacks it. */
    static native boolean selectBackEnd(String name, boolean cachePrefixes);

    /** 0 if the library cannot sign with the set. */
    static native int signatureBytes(int[] set);

    /** Returns an hbs_status. {@code context} is null for the stateful schemes. */
    static native int verify(int[] set, byte[] publicKey, byte[] signature, byte[] context,
            Message message) throws IOException;

    static native byte[] publicKey(int[] set, byte[] seeds, byte[] root);

    /** Nodes at one height of a layer's tree, computed from their leaves. */
    static native byte[] row(int[] set, byte[] seeds, int layer, long tree, int height, int first,
            int count);

    /** The whole subtree above a row of 2^k nodes: that row, then each higher one. */
    static native byte[] rowsAbove(int[] set, byte[] seeds, int layer, long tree, int height,
            int first, byte[] row);

    /**
     * hbs_pc_advance, which moves the three arrays on, layer by layer. Returns the frame that
     * {@code sign} fills in.
     */
    static native byte[] advance(int[] set, byte[] seeds, long index, long[] numbers, byte[][] roots,
            byte[][] signatures, KeptNodes nodes);

    static native byte[] sign(int[] set, byte[] seeds, byte[] root, long index, long tries,
            Message message, byte[] frame) throws IOException;

    /** Null if the key's seeds do not give its root. */
    static native byte[] signStateless(int[] set, byte[] secretKey, byte[] context, byte[] hedge,
            Message message) throws IOException;
}
