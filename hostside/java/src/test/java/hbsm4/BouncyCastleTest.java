package hbsm4;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Security;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Date;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.crypto.params.LMOtsParameters;
import org.bouncycastle.crypto.params.LMSigParameters;
import org.bouncycastle.jcajce.spec.LMSHSSKeyGenParameterSpec;
import org.bouncycastle.jcajce.spec.LMSKeyGenParameterSpec;
import org.bouncycastle.jcajce.spec.SLHDSAParameterSpec;
import org.bouncycastle.jcajce.spec.XMSSMTParameterSpec;
import org.bouncycastle.jcajce.spec.XMSSParameterSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BouncyCastleTest {
    private static final Provider THEIRS = new BouncyCastleProvider();

    /** Our variant, and their algorithm and parameters for it. */
    static Stream<Arguments> sets() {
        var top = new LMSKeyGenParameterSpec(LMSigParameters.lms_sha256_n32_h5,
                LMOtsParameters.sha256_n32_w4);
        var lower = new LMSKeyGenParameterSpec(LMSigParameters.lms_sha256_n32_h5,
                LMOtsParameters.sha256_n32_w2);
        var shorter = new LMSKeyGenParameterSpec(LMSigParameters.lms_shake256_n24_h5,
                LMOtsParameters.shake256_n24_w2);
        return Stream.of(
                Arguments.of("LMS_SHA256_H5_W4", "LMS", top),
                Arguments.of("LMS_SHA256_H5_W4,LMS_SHA256_H5_W2", "LMS",
                        new LMSHSSKeyGenParameterSpec(top, lower)),
                Arguments.of("LMS_SHAKE_M24_H5/LMOTS_SHAKE_N24_W2", "LMS", shorter),
                Arguments.of("XMSS-SHA2_10_256", "XMSS", new XMSSParameterSpec(10, "SHA256")),
                Arguments.of("XMSSMT-SHA2_20/4_256", "XMSSMT",
                        new XMSSMTParameterSpec(20, 4, "SHA256")),
                Arguments.of("XMSSMT-SHAKE_20/4_256", "XMSSMT",
                        new XMSSMTParameterSpec(20, 4, "SHAKE128")),
                Arguments.of("XMSSMT-SHA2_20/4_512", "XMSSMT",
                        new XMSSMTParameterSpec(20, 4, "SHA512")),
                Arguments.of("SLH-DSA-SHAKE-192f", "SLH-DSA", SLHDSAParameterSpec.slh_dsa_shake_192f),
                Arguments.of("SLH-DSA-SHA2-256f", "SLH-DSA", SLHDSAParameterSpec.slh_dsa_sha2_256f),
                Arguments.of("SLH-DSA-SHA2-128f", "SLH-DSA", SLHDSAParameterSpec.slh_dsa_sha2_128f));
    }

    private static KeyPair theirPair(String algorithm, AlgorithmParameterSpec spec) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, THEIRS);
        generator.initialize(spec);
        return generator.generateKeyPair();
    }

    @ParameterizedTest
    @MethodSource("sets")
    void theyAcceptOurs(String variant, String algorithm) throws Exception {
        KeyPair pair = Keys.ready(variant);
        Signature verifier = Signature.getInstance(algorithm, THEIRS);
        verifier.initVerify(KeyFactory.getInstance(algorithm, THEIRS)
                .generatePublic(new X509EncodedKeySpec(pair.getPublic().getEncoded())));
        byte[] signature = Keys.sign(pair.getPrivate(), Keys.MESSAGE);
        verifier.update(Keys.MESSAGE);
        assertTrue(verifier.verify(signature));
        verifier.update(new byte[1]);
        assertFalse(verifier.verify(signature));
    }

    @ParameterizedTest
    @MethodSource("sets")
    void weAcceptTheirSignaturesAndCertificates(String variant, String algorithm,
            AlgorithmParameterSpec spec) throws Exception {
        KeyPair pair = theirPair(algorithm, spec);
        Signature signer = Signature.getInstance(algorithm, THEIRS);
        signer.initSign(pair.getPrivate());
        signer.update(Keys.MESSAGE);
        PublicKey key = Keys.decoded(algorithm, pair.getPublic().getEncoded());
        assertTrue(Keys.verify(key, Keys.MESSAGE, signer.sign()));

        X500Name name = new X500Name("CN=test");
        String signing = algorithm.equals("SLH-DSA") ? variant : algorithm;
        byte[] encoded = new JcaX509v3CertificateBuilder(name, BigInteger.ONE, new Date(0),
                new Date(0), name, pair.getPublic())
                .build(new JcaContentSignerBuilder(signing).setProvider(THEIRS)
                        .build(pair.getPrivate()))
                .getEncoded();
        X509Certificate certificate = read(encoded);
        certificate.verify(certificate.getPublicKey(), Keys.OURS);
        encoded[encoded.length - 1] ^= 1;
        assertThrows(SignatureException.class, () -> read(encoded).verify(key, Keys.OURS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHA2-128s", "SHA2-128f", "SHA2-192s", "SHA2-192f", "SHA2-256s",
        "SHA2-256f", "SHAKE-128s", "SHAKE-128f", "SHAKE-192s", "SHAKE-192f", "SHAKE-256s",
        "SHAKE-256f"})
    void everySetGoesThroughPkcs12(String set) throws Exception {
        Security.addProvider(Keys.OURS);
        KeyPair pair = KeyPairGenerator.getInstance("SLH-DSA-" + set).generateKeyPair();
        X500Name name = new X500Name("CN=test");
        Certificate[] chain = {read(new JcaX509v3CertificateBuilder(name, BigInteger.ONE, new Date(0),
                new Date(0), name, pair.getPublic()).build(new JcaContentSignerBuilder("Ed25519")
                        .build(KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPrivate()))
                .getEncoded())};
        KeyStore store = KeyStore.getInstance("PKCS12");
        var password = new KeyStore.PasswordProtection("example".toCharArray());
        store.load(null, null);
        store.setEntry("signer", new KeyStore.PrivateKeyEntry(pair.getPrivate(), chain), password);
        var entry = (KeyStore.PrivateKeyEntry) store.getEntry("signer", password);
        assertEquals(pair.getPrivate(), entry.getPrivateKey());
        assertEquals(pair.getPublic(), entry.getCertificate().getPublicKey());
    }

    private static X509Certificate read(byte[] encoded) throws Exception {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(encoded));
    }

    @Test
    void statelessPrivateKeysGoBothWays() throws Exception {
        KeyPair theirs = theirPair("SLH-DSA", SLHDSAParameterSpec.slh_dsa_shake_128f);
        Signature signer = Signature.getInstance("SLH-DSA", Keys.OURS);
        signer.initSign(theirs.getPrivate());
        assertTrue(Keys.verify(Keys.decoded("SLH-DSA", theirs.getPublic().getEncoded()), new byte[0],
                signer.sign()));

        KeyPair ours = Keys.ready("slhdsa-sha2-128f");
        signer = Signature.getInstance("SLH-DSA", THEIRS);
        signer.initSign(KeyFactory.getInstance("SLH-DSA", THEIRS)
                .generatePrivate(new PKCS8EncodedKeySpec(ours.getPrivate().getEncoded())));
        assertTrue(Keys.verify(ours.getPublic(), new byte[0], signer.sign()));
    }
}
