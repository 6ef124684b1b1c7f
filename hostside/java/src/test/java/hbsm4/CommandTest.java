package hbsm4;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys, signatures and names go both ways between the provider and the hbsm4 command. */
class CommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"LMS_SHA256_H5_W8", "lms-sha256-w4-h3,lms-sha256-w16-h1",
        "hss-ascon-n192-w4-h2-d2", "XMSSMT-SHA2_20/4_192", "xmssmt-simple+pre-gimli-w4-h3-d3",
        "xmss-wotsbr-sha256-w16-h5", "xmss-cs-shake256-n512-w9-h2",
        "xmssmt-wotsc-sha256-w16-h10-d2-s480-z1", "SLH-DSA-SHAKE-128f", "slhdsa-haraka-128f",
        "sphincsa-sha2-128f", "slhdsa-sha2-n192-h8-d2-a6-k40-lgw3"})
    void bothWays(String variant) throws Exception {
        Command hbsm4 = new Command(folder);
        Files.write(folder.resolve("message"), Keys.MESSAGE);
        KeyPair ours = Keys.ready(variant);
        Files.write(folder.resolve("ours.der"), ours.getPublic().getEncoded());
        Keys.sign(ours.getPrivate(), new byte[0]);
        Keys.sign(ours.getPrivate(), new byte[0]);
        Files.write(folder.resolve("ours.sig"), Keys.sign(ours.getPrivate(), Keys.MESSAGE));
        hbsm4.run(0, "verify", "--params", variant, "ours.der", "message", "ours.sig");

        hbsm4.run(0, "keygen", variant, "theirs");
        hbsm4.run(0, "sign", "theirs.key", "message", "-o", "theirs.sig");
        hbsm4.run(0, "pubkey", "theirs.key", "--format", "der", "-o", "theirs.der");
        byte[] der = Files.readAllBytes(folder.resolve("theirs.der"));
        byte[] signature = Files.readAllBytes(folder.resolve("theirs.sig"));
        PublicKey theirs = Keys.decoded(Keys.algorithm(variant), der);
        assertArrayEquals(der, theirs.getEncoded());
        assertTrue(Keys.verify(theirs, Keys.MESSAGE, signature));
        assertFalse(Keys.verify(theirs, new byte[1], signature));
        assertEquals(theirs, KeyFactory.getInstance(theirs.getAlgorithm(), Keys.OURS).generatePublic(
                new WireKeySpec(variant, Files.readAllBytes(folder.resolve("theirs.pub")))));
    }

    @Test
    void aWotsCKeyThatNoIdentifierNamesCarriesItsName() throws Exception {
        KeyPair pair = Keys.ready("xmss-wotsc-sha256-w4-h2-s200-z1");
        assertEquals(pair.getPublic(), Keys.decoded("XMSS", pair.getPublic().getEncoded()));
        Files.write(folder.resolve("der"), pair.getPublic().getEncoded());
        Files.write(folder.resolve("message"), Keys.MESSAGE);
        Files.write(folder.resolve("sig"), Keys.sign(pair.getPrivate(), Keys.MESSAGE));
        assertTrue(new Command(folder).run(0, "verify", "der", "message", "sig").contains("s200-z1"));
    }

    @Test
    void everyShippedVariantHasTheParametersOfItsHeader() throws Exception {
        Pattern levels = Pattern.compile("HBS_LEVELS \\{\\{(.*?)}");
        try (Stream<Path> folders = Files.list(Keys.ROOT.resolve("crypto_sign"))) {
            List<Path> all = folders.toList();
            assertTrue(all.size() > 100);
            for (Path each : all) {
                Variant variant = Names.parse(each.getFileName().toString());
                Variant.Level level = variant.levels().get(0);
                Matcher stated = levels.matcher(Files.readString(each.resolve("api.h")));
                assertTrue(stated.find());
                assertEquals(stated.group(1), "%d, %d, %d, %#x, %#x".formatted(level.height(),
                        level.w(), variant.chains(0), level.treeId(), level.otsId()));
                assertEquals(each.getFileName().toString(), variant.name());
            }
        }
    }

    @Test
    void everyStandardNameIsTheSameVariantAndItsIdentifiersLeadBack() throws Exception {
        Matcher listed = Pattern.compile("\"variant\": \"(.*)\",\\s*\"standard_name\": \"(.*)\"")
                .matcher(new Command(folder).run(0, "list", "--standard", "--format", "json"));
        int count = 0;
        for (; listed.find(); count++) {
            Variant variant = Names.parse(listed.group(2));
            Variant.Level level = variant.levels().get(0);
            assertEquals(listed.group(1), variant.name());
            assertEquals(variant, Identifiers.identify(variant.scheme(), level.treeId(), level.otsId()));
        }
        assertEquals(80 + 7 * 11, count);
    }

    @Test
    void statelessPrivateKeysTravelAsPkcs8() throws Exception {
        Command hbsm4 = new Command(folder);
        hbsm4.run(0, "keygen", "slhdsa-sha2-128f", "key");
        hbsm4.run(0, "key", "export", "key.key", "--format", "der", "-o", "key.p8");
        byte[] encoded = Files.readAllBytes(folder.resolve("key.p8"));
        var key = KeyFactory.getInstance("SLH-DSA", Keys.OURS)
                .generatePrivate(new PKCS8EncodedKeySpec(encoded));
        assertArrayEquals(encoded, key.getEncoded());
        Files.write(folder.resolve("message"), Keys.MESSAGE);
        Files.write(folder.resolve("sig"), Keys.sign(key, Keys.MESSAGE));
        hbsm4.run(0, "verify", "key.key", "message", "sig");
    }

    @Test
    void neitherSignsWithNorOverwritesTheOthersState() throws Exception {
        Command hbsm4 = new Command(folder);
        hbsm4.run(0, "keygen", "lms-sha256-w4-h2", "theirs");
        StateStore theirs = new FileStateStore(folder.resolve("theirs.key"));
        assertTrue(assertThrows(InvalidKeyException.class, () -> StatefulPrivateKey.load(theirs))
                .getMessage().contains(".key files"));

        Keys.in(new FileStateStore(folder.resolve("ours")), "lms-sha256-w4-h2");
        assertTrue(hbsm4.run(2, "sign", "ours", "theirs.pub", "-o", "sig").contains("Java"));
        assertTrue(hbsm4.run(2, "pubkey", "theirs.pub", "-o", "ours").contains("private key"));
    }
}
