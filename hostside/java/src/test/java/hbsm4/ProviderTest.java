package hbsm4;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Provider;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Security;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderTest {
    @TempDir
    Path folder;

    private static boolean accepts(PublicKey key, byte[] signature) throws Exception {
        try {
            return Keys.verify(key, Keys.MESSAGE, signature);
        } catch (SignatureException malformed) {
            return false;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hss-sha256-w4-h4-d2", "LMS_SHA256_H5_W4,LMS_SHA256_H5_W2",
        "xmssmt-cs-sha256-w16-h4-d2", "XMSSMT-SHA2_20/4_256", "slhdsa-haraka-128f"})
    void damagedKeysAndSignaturesAreRefused(String variant) throws Exception {
        KeyPair pair = Keys.ready(variant);
        byte[] signature = Keys.sign(pair.getPrivate(), Keys.MESSAGE);
        byte[] der = pair.getPublic().getEncoded();
        String algorithm = Keys.algorithm(variant);
        Random random = new Random(1);
        for (int place = 0; place < signature.length; place += place < 64 ? 1 : random.nextInt(200)) {
            byte[] changed = signature.clone();
            changed[place] ^= (byte) (1 << random.nextInt(8));
            assertFalse(accepts(pair.getPublic(), changed));
            assertFalse(accepts(pair.getPublic(), Arrays.copyOf(signature, place)));
        }
        assertFalse(accepts(pair.getPublic(), Arrays.copyOf(signature, signature.length + 1)));
        assertFalse(accepts(pair.getPublic(), null));

        for (int bit = 0; bit < 8 * der.length; bit++) {
            byte[] cut = Arrays.copyOf(der, bit / 8);
            assertThrows(InvalidKeySpecException.class, () -> Keys.decoded(algorithm, cut));
            byte[] changed = der.clone();
            changed[bit / 8] ^= (byte) (1 << bit % 8);
            try {
                PublicKey other = Keys.decoded(algorithm, changed);
                // A name may change its letter case.
                assertEquals(other.equals(pair.getPublic()), accepts(other, signature));
            } catch (InvalidKeySpecException refused) {
                assertFalse(refused.getMessage().isEmpty());
            }
        }
    }

    @Test
    void truncatedPrivateKeysAndWrongAlgorithmsAreRefused() throws Exception {
        KeyPair pair = Keys.ready("slhdsa-sha2-256f");
        byte[] encoded = pair.getPrivate().getEncoded();
        KeyFactory factory = KeyFactory.getInstance("SLH-DSA", Keys.OURS);
        assertEquals(pair.getPrivate(), factory.generatePrivate(new PKCS8EncodedKeySpec(encoded)));
        for (int length = 0; length < encoded.length; length++) {
            var cut = new PKCS8EncodedKeySpec(Arrays.copyOf(encoded, length));
            assertThrows(InvalidKeySpecException.class, () -> factory.generatePrivate(cut));
        }
        encoded[encoded.length - 1] ^= 1;
        var damaged = factory.generatePrivate(new PKCS8EncodedKeySpec(encoded));
        assertThrows(SignatureException.class, () -> Keys.sign(damaged, Keys.MESSAGE));
        for (String other : new String[] {"XMSS", "SLH-DSA-SHA2-128s"}) {
            Signature verifier = Signature.getInstance(other, Keys.OURS);
            assertThrows(InvalidKeyException.class, () -> verifier.initVerify(pair.getPublic()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "XMSS", "LMS_SHA256_H10_W4", "xmss-sha256-w8-h4", "xmss-md5-w4-h4",
        "xmss-sha256-w4-h26", "xmss-sha256-w4-h0", "xmss-sha256-n64-w4-h4", "xmss-sha256-w4-h4-d0",
        "xmss-simplepre-shake256-w4-h4", "xmss-wotsc-sha256-w16-h4-s900-z0", "xmss-cs-sha256-w1-h2",
        "xmss-wotsc-sha256-w16-h4-s0-z99", "slhdsa-sha2-n128-h10-d1-a8-k8-w4", "xmss-haraka-w4-h4"})
    void impossibleNames(String name) throws Exception {
        String algorithm = name.startsWith("slh") ? "SLH-DSA" : "XMSS";
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, Keys.OURS);
        assertThrows(InvalidAlgorithmParameterException.class,
                () -> generator.initialize(new NamedParameterSpec(name)));
        assertThrows(InvalidParameterException.class, () -> generator.initialize(256));
    }

    @Test
    void theNativeMethodsCheckTheirLengths() {
        Variant variant = Names.parse("hss-sha256-w4-h4-d2");
        int[] set = variant.numbers();
        byte[] seeds = new byte[variant.seedBytes()];
        Class<IllegalArgumentException> refused = IllegalArgumentException.class;
        assertThrows(refused, () -> Native.row(new int[3], seeds, 0, 0, 0, 0, 1));
        assertThrows(refused, () -> Native.row(set, new byte[1], 0, 0, 0, 0, 1));
        assertThrows(refused, () -> Native.row(set, seeds, 2, 0, 0, 0, 1));
        assertThrows(refused, () -> Native.row(set, seeds, 0, 0, 0, 3, 2));
        assertThrows(refused, () -> Native.row(set, seeds, 0, 0, 0, 0, -1));
        assertThrows(refused, () -> Native.rowsAbove(set, seeds, 0, 0, 0, 0, new byte[96]));
        assertThrows(refused, () -> Native.advance(set, seeds, 0, new long[2], new byte[2][5],
                new byte[2][0], null));
        assertThrows(refused, () -> Native.sign(set, seeds, new byte[32], 0, 1, new Message(),
                new byte[5]));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lms-sha256-w4-h2", "xmss-sha256-w4-h2", "slhdsa-sha2-128f"})
    void longMessagesInAnyPieces(String variant) throws Exception {
        KeyPair pair = Keys.ready(variant);
        Signature signer = Signature.getInstance(Keys.algorithm(variant), Keys.OURS);
        signer.initSign(pair.getPrivate());
        if (!variant.startsWith("slh")) {
            signer.setParameter(new GrindingSpec(3));
        }
        for (int length : new int[] {Message.PIECE_BYTES, 2 * Message.PIECE_BYTES + 5, 0}) {
            byte[] message = new byte[length];
            new Random(length).nextBytes(message);
            for (int done = 0; done < length; done += 70_001) {
                signer.update(ByteBuffer.wrap(message, done, Math.min(70_001, length - done)));
            }
            byte[] signature = signer.sign();
            assertTrue(Keys.verify(pair.getPublic(), message, signature));
            assertFalse(Keys.verify(pair.getPublic(), Arrays.copyOf(message, length + 1), signature));
        }
    }

    @Test
    void theContextIsBound() throws Exception {
        KeyPair pair = Keys.ready("slhdsa-sha2-128f");
        Signature signature = Signature.getInstance("SLH-DSA", Keys.OURS);
        signature.setParameter(new ContextSpec(Keys.MESSAGE));
        signature.initSign(pair.getPrivate());
        byte[] signed = signature.sign();
        signature.initVerify(pair.getPublic());
        assertTrue(signature.verify(signed));
        assertFalse(Keys.verify(pair.getPublic(), new byte[0], signed));
    }

    @Test
    void threadsChangeNothingButTheTime() throws Exception {
        PublicKey[] keys = new PublicKey[2];
        for (int i = 0; i < keys.length; i++) {
            SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
            seeded.setSeed(1);
            KeyPairGenerator generator = KeyPairGenerator.getInstance("LMS", Keys.OURS);
            generator.initialize(new KeyGenerationSpec("LMS_SHA256_H10_W2", 1 + 4 * i), seeded);
            keys[i] = generator.generateKeyPair().getPublic();
        }
        assertEquals(keys[0], keys[1]);
        assertNotEquals(keys[0], Keys.unbound("LMS_SHA256_H10_W2").getPublic());
    }

    @Test
    void statelessKeysAreSerialised() throws Exception {
        Security.addProvider(Keys.OURS);
        KeyPair pair = Keys.ready("slhdsa-haraka-128f");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(pair);
        KeyPair read = (KeyPair) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))
                .readObject();
        assertEquals(pair.getPublic(), read.getPublic());
        assertEquals(pair.getPrivate(), read.getPrivate());
    }

    @Test
    void aShortBufferSpendsNothingAndKeepsTheMessage() throws Exception {
        KeyPair pair = Keys.ready("lms-sha256-w4-h2");
        Signature signer = Signature.getInstance("LMS", Keys.OURS);
        byte[] out = new byte[9000];
        signer.initSign(pair.getPrivate());
        signer.update(Keys.MESSAGE);
        assertThrows(SignatureException.class, () -> signer.sign(out, 0, 100));
        assertEquals(4, ((StatefulPrivateKey) pair.getPrivate()).remaining());
        int length = signer.sign(out, 7, 8000);
        assertTrue(accepts(pair.getPublic(), Arrays.copyOfRange(out, 7, 7 + length)));

        signer.update(Keys.MESSAGE);
        assertThrows(SignatureException.class, () -> signer.sign(out, 0, 100));
        assertThrows(SignatureException.class, () -> signer.update(Keys.MESSAGE));
        assertThrows(SignatureException.class, signer::sign);
    }

    @Test
    void aRetryAfterAFailureNeverSignsTheEmptyMessage() throws Exception {
        MemoryStore store = new MemoryStore();
        KeyPair pair = Keys.in(store, "lms-sha256-w4-h2");
        Signature signer = Signature.getInstance("LMS", Keys.OURS);
        signer.initSign(pair.getPrivate());
        signer.update(Keys.MESSAGE);
        store.state[20] ^= 1;
        assertThrows(SignatureException.class, signer::sign);
        store.state[20] ^= 1;
        assertThrows(SignatureException.class, signer::sign);
        signer.initSign(pair.getPrivate());
        signer.update(Keys.MESSAGE);
        assertTrue(accepts(pair.getPublic(), signer.sign()));
    }

    @Test
    void everyServiceHasEachSetsNameAndIdentifierAndServiceLoaderFindsThem() throws Exception {
        Provider found = ServiceLoader.load(Provider.class).stream()
                .filter(each -> each.type() == Hbsm4Provider.class).findFirst().orElseThrow().get();
        for (String type : new String[] {"KeyPairGenerator", "KeyFactory", "Signature"}) {
            for (int arc = 20; arc <= 31; arc++) {
                String name = "SLH-DSA-" + (arc < 26 ? "SHA2-" : "SHAKE-")
                        + (128 + 64 * ((arc - 20) % 6 / 2)) + (arc % 2 == 0 ? "s" : "f");
                assertEquals(found.getService(type, name).getAlgorithm(),
                        found.getService(type, "2.16.840.1.101.3.4.3." + arc).getAlgorithm());
            }
            assertEquals("XMSS", found.getService(type, "1.3.6.1.5.5.7.6.34").getAlgorithm());
        }
    }

    private static byte[] otherTools(String name) throws Exception {
        return Files.readAllBytes(Keys.ROOT.resolve("tests/signer/fixtures/other-tools/" + name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bare-m24", "bc-hss-mixed-n"})
    void otherToolsLmsVerifies(String stem) throws Exception {
        PublicKey key = Keys.decoded("HSS/LMS", otherTools(stem + ".der"));
        assertTrue(Keys.verify(key, otherTools("msg.txt"), otherTools(stem + ".sig")));
        assertFalse(Keys.verify(key, Keys.MESSAGE, otherTools(stem + ".sig")));
    }

    @Test
    void openSslsKeyStoreSigns() throws Exception {
        Security.addProvider(Keys.OURS);
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(new ByteArrayInputStream(otherTools("slh-sha2-128f.p12")), "example".toCharArray());
        var entry = (KeyStore.PrivateKeyEntry) store.getEntry("signer",
                new KeyStore.PasswordProtection("example".toCharArray()));
        assertTrue(accepts(entry.getCertificate().getPublicKey(),
                Keys.sign(entry.getPrivateKey(), Keys.MESSAGE)));
    }

    private String exampleOutput(String property) throws Exception {
        Matcher example = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Keys.ROOT.resolve("docs/java.md")));
        assertTrue(example.find());
        Files.writeString(folder.resolve("Example.java"), example.group(1));
        Files.write(folder.resolve("firmware.bin"), new byte[48 << 20]);
        Process process = Keys.java(property, "Example.java").directory(folder.toFile()).start();
        return process.inputReader().lines().collect(Collectors.joining("\n"));
    }

    @Test
    void theManualsExampleRunsInLessMemoryThanItsMessageTakes() throws Exception {
        assertEquals("true, and 1023 signatures left", exampleOutput("-Xmx40m"));
    }

    @Test
    void aPlatformWithoutALibraryIsNamed() throws Exception {
        assertTrue(exampleOutput("-Dos.arch=sparc").contains("no native library for Linux-sparc"));
    }
}
