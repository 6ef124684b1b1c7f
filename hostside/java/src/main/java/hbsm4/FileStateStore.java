package hbsm4;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.util.Arrays;

/**
 * A key in one file on a local disk, which threads and processes may share. It signs only where its
 * mark, under $XDG_STATE_HOME/hbsm4, shows that the file is the newest. Beside FILE, it keeps
 * FILE.lock, which must not be removed while a signer runs, and FILE.nodesN, which may be.
 */
public final class FileStateStore implements StateStore {
    private static final int MOST_STATE_BYTES = 1 << 20;
    private static final int MOST_NODE_BYTES = 1 << 22;
    private static final String DANGER = "two signatures with one index let anyone forge";

    private final Path file;

    public FileStateStore(Path file) {
        this.file = file.toAbsolutePath();
    }

    /** A state's range, and the place of its mark. */
    private record Claim(long next, long end, Path markFile) {
        static Claim of(byte[] bytes) throws IOException, InvalidKeyException {
            KeyState state = KeyState.decode(bytes);
            try {
                return new Claim(state.used(), state.end(), Mark.fileOf(state));
            } finally {
                state.wipe();
            }
        }

        boolean isWithin(Mark mark) {
            return mark.next() <= next && end <= mark.end();
        }

        void vouch() throws IOException {
            new Mark(next, end).write(markFile);
        }
    }

    @Override
    public void create(byte[] state) throws IOException {
        Path target = file.getParent().toRealPath().resolve(file.getFileName());
        refuseScratch(target);
        try {
            Claim claim = Claim.of(state);
            DurableFiles.makeFolder(claim.markFile.getParent());
            DurableFiles.locked(target, () -> DurableFiles.locked(claim.markFile, () -> {
                if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                    throw new FileAlreadyExistsException(file.toString(), null, "it is never replaced");
                }
                if (claim.next > 0 || Mark.read(claim.markFile) != null) {
                    throw new IOException("only a new key is put into a store, and " + DANGER);
                }
                try {
                    claim.vouch();
                    DurableFiles.replace(target, state, target);
                } catch (IOException error) { // the caller may now bind the key elsewhere
                    Files.deleteIfExists(target);
                    Files.deleteIfExists(claim.markFile);
                    throw error;
                }
            }));
        } catch (InvalidKeyException error) {
            throw new IOException(error.getMessage(), error);
        }
    }

    private void requireVouched(Claim claim) throws IOException {
        Mark mark = Mark.read(claim.markFile);
        if (mark == null) {
            throw new IOException("nothing on this machine vouches for " + file + ". It may be a "
                    + "copy whose indices are used elsewhere, and " + DANGER + ". If you are sure "
                    + "which are unused, see FileStateStore.adopt");
        }
        if (!claim.isWithin(mark)) {
            throw new IOException(file + " is an old copy, and " + DANGER + ". Use the newer file, "
                    + "or if that is gone, see FileStateStore.adopt");
        }
    }

    @Override
    public byte[] read() throws IOException {
        Path target = realFile();
        byte[][] state = new byte[1][];
        DurableFiles.locked(target, () -> {
            state[0] = DurableFiles.readStart(target, MOST_STATE_BYTES);
            try {
                requireVouched(Claim.of(state[0]));
            } catch (InvalidKeyException unusable) {
                // Whoever decodes it says why.
            } catch (IOException error) {
                Arrays.fill(state[0], (byte) 0);
                throw error;
            }
        });
        return state[0];
    }

    private interface Step {
        byte[] apply(byte[] state, Claim claim) throws IOException, GeneralSecurityException;
    }

    /** The file is stored before its mark, so that no crash leaves it behind. */
    private void change(boolean mayBeUnmarked, Step step) throws IOException, GeneralSecurityException {
        Path target = realFile();
        DurableFiles.<GeneralSecurityException>locked(target, () -> {
            byte[] before = DurableFiles.readStart(target, MOST_STATE_BYTES);
            try {
                Claim claim = Claim.of(before);
                if (mayBeUnmarked) {
                    DurableFiles.makeFolder(claim.markFile.getParent());
                } else {
                    requireVouched(claim);
                }
                DurableFiles.<GeneralSecurityException>locked(claim.markFile, () -> {
                    byte[] after = step.apply(before, claim);
                    if ((Integer) Files.getAttribute(target, "unix:nlink") > 1) {
                        throw new IOException(file + " has a second hard link, which would keep the "
                                + "old state; use a symbolic link instead");
                    }
                    DurableFiles.replace(target, after, target);
                    Claim.of(after).vouch();
                    Arrays.fill(after, (byte) 0);
                });
            } finally {
                Arrays.fill(before, (byte) 0);
            }
        });
    }

    @Override
    public void update(Change change) throws IOException, GeneralSecurityException {
        change(false, (state, claim) -> {
            requireVouched(claim); // again, now that no copy of the file can move the mark
            return change.apply(state);
        });
    }

    /**
     * Gives your word that these indices, both ends included, are unused, and that no other file
     * will use them. If you are wrong, anyone can forge. The file is narrowed to them, and this
     * machine then vouches for it. It throws for a range that the file lacks or the mark rules out.
     */
    public void adopt(long first, long last) throws IOException, GeneralSecurityException {
        change(true, (bytes, claim) -> {
            Mark mark = Mark.read(claim.markFile);
            Claim wanted = new Claim(first, last + 1, claim.markFile);
            if (first > last || last >= claim.end || first < claim.next) {
                throw new InvalidKeyException(file + " has the indices from " + claim.next
                        + " to before " + claim.end + ", and never gains any");
            }
            if (mark != null && !wanted.isWithin(mark)) {
                throw new InvalidKeyException("this machine knows that only the indices from "
                        + mark.next() + " to before " + mark.end() + " can be unused");
            }
            KeyState state = KeyState.decode(bytes);
            try {
                return new KeyState(state.variant(), state.seeds(), first, last + 1, state.trees())
                        .encode();
            } finally {
                state.wipe();
            }
        });
    }

    @Override
    public byte[] readNodes(int layer) throws IOException {
        Path nodes = DurableFiles.beside(realFile(), ".nodes" + layer);
        return Files.exists(nodes) ? DurableFiles.readStart(nodes, MOST_NODE_BYTES) : null;
    }

    @Override
    public void writeNodes(int layer, byte[] nodes) throws IOException {
        Path target = DurableFiles.beside(realFile(), ".nodes" + layer);
        if (Files.exists(target) && Arrays.equals(KeyState.FAMILY,
                DurableFiles.readStart(target, KeyState.FAMILY.length))) {
            throw new IOException(target + " is a key");
        }
        DurableFiles.replace(target, nodes, realFile());
    }

    private Path realFile() throws IOException {
        Path target = file.toRealPath();
        refuseScratch(target);
        return target;
    }

    private static void refuseScratch(Path target) throws IOException {
        if (target.toString().endsWith(DurableFiles.SCRATCH)) {
            throw new IOException(target + " is named as a signer's scratch copy, and never signs");
        }
    }
}
