package hbsm4;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Locks files, and replaces them whole and durably. */
final class DurableFiles {
    static final String SCRATCH = ".hbsm4-new";

    private static final FileAttribute<?> OWNER_ONLY = mode("rw-------");
    private static final int RETRY_MILLISECONDS = 1;

    interface Work<E extends Exception> {
        void run() throws IOException, E;
    }

    private DurableFiles() {}

    private static FileAttribute<?> mode(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }

    static Path beside(Path target, String suffix) {
        return target.resolveSibling(target.getFileName() + suffix);
    }

    static byte[] readStart(Path path, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(bytes);
        }
    }

    /** Signing as root must not take a file from its owner. Other users may lack the right. */
    private static void copyAccess(Path model, Path file) throws IOException {
        try {
            PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
            PosixFileAttributeView view = Files.getFileAttributeView(file,
                    PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
            PosixFileAttributes given = view.readAttributes();
            if (!given.group().equals(wanted.group()) || !given.owner().equals(wanted.owner())) {
                view.setGroup(wanted.group());
                view.setOwner(wanted.owner());
            }
        } catch (FileSystemException notOursToGive) {
            // A new key has no model yet, either.
        }
    }

    /**
     * The system's lock belongs to the whole process, and closing any channel to its file drops it.
     * So threads first take turns, on a string that all class loaders share. They never wait in the
     * system, which would take two threads that hold different locks for a deadlock.
     */
    static <E extends Exception> void locked(Path target, Work<E> work) throws IOException, E {
        Object folder = Files.readAttributes(target.getParent(), BasicFileAttributes.class).fileKey();
        Path lockFile = beside(target, ".lock");
        synchronized (("hbsm4 " + folder + target.getFileName()).intern()) {
            try (FileChannel lock = FileChannel.open(lockFile, Set.of(StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS), OWNER_ONLY)) {
                copyAccess(target, lockFile);
                while (lock.tryLock() == null) {
                    pause();
                }
                work.run();
            }
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(RETRY_MILLISECONDS);
        } catch (InterruptedException error) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while another signer had the lock");
        }
    }

    /** The new file belongs to whoever owns {@code model}. The caller holds a lock. */
    static void replace(Path target, byte[] content, Path model) throws IOException {
        Path scratch = beside(target, SCRATCH);
        Files.deleteIfExists(scratch);
        try (FileChannel out = FileChannel.open(scratch,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), OWNER_ONLY)) {
            copyAccess(model, scratch);
            ByteBuffer bytes = ByteBuffer.wrap(content);
            while (bytes.hasRemaining()) {
                out.write(bytes);
            }
            out.force(true);
            Files.move(scratch, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(scratch);
        }
        sync(target.getParent());
    }

    static void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            makeFolder(folder.getParent());
            Files.createDirectories(folder, mode("rwx------"));
            sync(folder.getParent());
        }
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }
}
