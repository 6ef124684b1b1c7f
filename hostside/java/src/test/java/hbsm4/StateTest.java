package hbsm4;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.SignatureException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No one-time key signs twice. */
class StateTest {
    private static final String SHARED = "xmssmt-simple-sha256-n128-w4-h16-d4";
    private static final String SMALL = "hss-sha256-w4-h4-d2";

    @TempDir
    Path folder;

    @Test
    void aKeySignsOnlyOnceBoundAndIsNeverCopied() throws Exception {
        var key = (StatefulPrivateKey) Keys.unbound(SMALL).getPrivate();
        assertThrows(InvalidKeyException.class, () -> Keys.sign(key, Keys.MESSAGE));
        assertNull(key.getEncoded());
        assertNull(key.getFormat());
        assertFalse(Cloneable.class.isInstance(key));
        assertThrows(NotSerializableException.class,
                () -> new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(key));

        Path taken = Files.writeString(folder.resolve("taken"), "precious");
        assertThrows(FileAlreadyExistsException.class, () -> key.bind(new FileStateStore(taken)));
        assertEquals("precious", Files.readString(taken));
        key.bind(new FileStateStore(folder.resolve("key")));
        assertEquals("rw-------",
                PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("key"))));
        assertThrows(IllegalStateException.class, () -> key.bind(new MemoryStore()));
        key.destroy();
        assertThrows(InvalidKeyException.class, () -> Keys.sign(key, Keys.MESSAGE));
    }

    @ParameterizedTest
    @ValueSource(strings = {SMALL, "lms-sha256-w4-h4", "xmssmt-robust-sha256-w4-h4-d4"})
    void aWholeLifeAcrossRestartsAndLostNodes(String variant) throws Exception {
        StateStore store = new FileStateStore(folder.resolve("key"));
        KeyPair pair = Keys.in(store, variant);
        Set<String> signatures = new HashSet<>();
        for (int index = 0; index < 16; index++) {
            Path nodes = folder.resolve("key.nodes" + index % 2);
            if (index % 3 == 0 && Files.exists(nodes)) {
                Files.write(nodes, new byte[(int) Files.size(nodes)]);
            }
            StatefulPrivateKey key = StatefulPrivateKey.load(store);
            assertEquals(16 - index, key.remaining());
            byte[] signature = Keys.sign(index % 5 == 0 ? pair.getPrivate() : key, Keys.MESSAGE);
            assertTrue(Keys.verify(pair.getPublic(), Keys.MESSAGE, signature));
            assertTrue(signatures.add(HexFormat.of().formatHex(signature)));
        }
        assertTrue(assertThrows(SignatureException.class,
                () -> Keys.sign(pair.getPrivate(), Keys.MESSAGE)).getMessage().contains("used up"));
    }

    @Test
    void aTreeTallerThanItsKeptRows() throws Exception {
        KeyPair pair = Keys.ready("lms-sha256-n128-w2-h17");
        for (int index = 0; index < 3; index++) {
            byte[] signature = Keys.sign(pair.getPrivate(), Keys.MESSAGE);
            assertTrue(Keys.verify(pair.getPublic(), Keys.MESSAGE, signature));
        }
    }

    @Test
    void aStoreThatFailsOrGoesBackGetsNoSignature() throws Exception {
        var store = new MemoryStore() {
            boolean fails;

            @Override
            public synchronized void update(Change change)
                    throws IOException, GeneralSecurityException {
                super.update(change);
                if (fails) {
                    throw new IOException("the disk is full");
                }
            }
        };
        PrivateKey key = Keys.in(store, SHARED).getPrivate();
        byte[] backup = store.read();
        store.fails = true;
        assertThrows(SignatureException.class, () -> Keys.sign(key, Keys.MESSAGE));
        store.fails = false;
        assertEquals("0001", SigningLoop.indexOf(Keys.sign(key, Keys.MESSAGE)));
        store.state = backup;
        assertTrue(assertThrows(SignatureException.class, () -> Keys.sign(key, Keys.MESSAGE))
                .getMessage().contains("gone back"));
    }

    @Test
    void linksLeadToOneStateOrAreRefused() throws Exception {
        Path file = folder.resolve("key");
        PrivateKey key = Keys.in(new FileStateStore(file), SHARED).getPrivate();
        Path symbolic = Files.createSymbolicLink(folder.resolve("symbolic"), file);
        Keys.sign(StatefulPrivateKey.load(new FileStateStore(symbolic)), Keys.MESSAGE);
        assertEquals("0001", SigningLoop.indexOf(Keys.sign(key, Keys.MESSAGE)));

        Path scratch = Files.copy(file, folder.resolve("key.hbsm4-new"));
        assertThrows(IOException.class, () -> StatefulPrivateKey.load(new FileStateStore(scratch)));
        Files.createLink(folder.resolve("hard"), file);
        assertThrows(SignatureException.class, () -> Keys.sign(key, Keys.MESSAGE));
    }

    @Test
    void threadsAndKilledProcessesNeverShareAnIndex() throws Exception {
        Path file = folder.resolve("key");
        PrivateKey first = Keys.in(new FileStateStore(file), SHARED).getPrivate();
        List<String> indices = Collections.synchronizedList(new ArrayList<>());
        List<Callable<Void>> signers = new ArrayList<>();
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            PrivateKey key = seed < 2 ? first : StatefulPrivateKey.load(new FileStateStore(file));
            signers.add(() -> {
                for (int round = 0; round < 3; round++) {
                    signUntilKilled(file, random, indices);
                }
                return null;
            });
            signers.add(() -> {
                for (int round = 0; round < 60; round++) {
                    indices.add(SigningLoop.indexOf(Keys.sign(key, Keys.MESSAGE)));
                    Thread.sleep(20);
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newCachedThreadPool();
        for (Future<Void> signer : pool.invokeAll(signers)) {
            signer.get();
        }
        pool.shutdown();
        indices.add(SigningLoop.indexOf(Keys.sign(first, Keys.MESSAGE)));
        assertTrue(indices.size() > 180 + 9 * 5);
        assertEquals(indices.size(), new HashSet<>(indices).size());
    }

    private static void signUntilKilled(Path file, Random random, List<String> indices)
            throws Exception {
        Process process = Keys.java("hbsm4.SigningLoop", "3000", file.toString()).start();
        try (BufferedReader lines = process.inputReader()) {
            int count = 0;
            for (String line; (line = lines.readLine()) != null;) {
                assertTrue(line.matches("[0-9a-f]{4}"), line);
                indices.add(line);
                if (++count == 5) {
                    LockSupport.parkNanos(random.nextInt(20_000_000));
                    process.toHandle().destroyForcibly();
                }
            }
        }
        process.waitFor();
    }

    @Test
    void version1OpensAndEveryChangedByteIsRefused() throws Exception {
        MemoryStore store = new MemoryStore();
        byte[] stored = Files.readAllBytes(fixture("state"));
        for (int place = 0; place < stored.length; place += 7) {
            store.state = stored.clone();
            store.state[place] ^= 1;
            assertThrows(InvalidKeyException.class, () -> StatefulPrivateKey.load(store));
        }
        store.state = stored;
        StatefulPrivateKey key = StatefulPrivateKey.load(store);
        assertEquals(11, key.remaining());
        assertArrayEquals(Files.readAllBytes(fixture("next.sig")), Keys.sign(key, Keys.MESSAGE));
    }

    @Test
    void aReleasedFileIsAdoptedOnce() throws Exception {
        FileStateStore store = new FileStateStore(Files.copy(fixture("state"), folder.resolve("key")));
        assertThrows(IOException.class, () -> StatefulPrivateKey.load(store));
        store.adopt(5, 15);
        assertArrayEquals(Files.readAllBytes(fixture("next.sig")),
                Keys.sign(StatefulPrivateKey.load(store), Keys.MESSAGE));
    }

    @Test
    void aStateBehindItsMarkOrWithoutOneIsRefusedUntilItIsAdopted() throws Exception {
        Path file = folder.resolve("key");
        FileStateStore store = new FileStateStore(file);
        KeyPair pair = Keys.in(store, SHARED);
        byte[] backup = Files.readAllBytes(file);
        PrivateKey loadedEarly = StatefulPrivateKey.load(store);
        Keys.sign(pair.getPrivate(), Keys.MESSAGE);
        Files.write(file, backup);
        assertTrue(assertThrows(IOException.class, () -> StatefulPrivateKey.load(store))
                .getMessage().contains("old copy"));
        assertThrows(SignatureException.class, () -> Keys.sign(loadedEarly, Keys.MESSAGE));
        assertThrows(IOException.class, () -> new FileStateStore(folder.resolve("b")).create(backup));
        for (long[] range : new long[][] {{0, 9}, {9, 8}, {1, 1 << 16}, {1, Long.MAX_VALUE}}) {
            assertThrows(InvalidKeyException.class, () -> store.adopt(range[0], range[1]));
        }

        Files.delete(Mark.fileOf(KeyState.decode(backup)));
        assertThrows(IOException.class, () -> StatefulPrivateKey.load(store));
        store.adopt(0x123, 0x123);
        byte[] signature = Keys.sign(StatefulPrivateKey.load(store), Keys.MESSAGE);
        assertEquals("0123", SigningLoop.indexOf(signature));
        assertTrue(Keys.verify(pair.getPublic(), Keys.MESSAGE, signature));
        assertThrows(SignatureException.class, () -> Keys.sign(loadedEarly, Keys.MESSAGE));
    }

    @Test
    void twoProcessesWithTwoKeysEachSeeNoDeadlock() throws Exception {
        String[] files = {folder.resolve("a").toString(), folder.resolve("b").toString()};
        for (String file : files) {
            Keys.in(new FileStateStore(Path.of(file)), SHARED);
        }
        ProcessBuilder loop = Keys.java("hbsm4.SigningLoop", "100", files[0], files[1]);
        for (Process process : List.of(loop.start(), loop.start())) {
            assertEquals(200, process.inputReader().lines().filter(line -> line.length() == 4).count());
        }
    }

    @Test
    void signingAsRootLeavesEveryFileWithItsOwner() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"));
        Path file = folder.resolve("key");
        PrivateKey key = Keys.in(new FileStateStore(file), SMALL).getPrivate();
        Path mark = Mark.fileOf(KeyState.decode(Files.readAllBytes(file)));
        Files.setAttribute(file, "unix:uid", 65534);
        Files.setAttribute(mark, "unix:uid", 65534);
        for (int index = 0; index < 5; index++) {
            Keys.sign(key, Keys.MESSAGE);
        }
        for (Path each : List.of(file, mark, folder.resolve("key.lock"), folder.resolve("key.nodes0"))) {
            assertEquals(65534, Files.getAttribute(each, "unix:uid"), each.toString());
        }
    }

    private static Path fixture(String name) {
        return Keys.ROOT.resolve("tests/compatibility/fixtures/java-51f10a8").resolve(name);
    }
}
