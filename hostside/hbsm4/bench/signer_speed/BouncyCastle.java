// Bouncy Castle as a peer: one request on each line of standard input, one answer on each line of
// standard output. Bytes are in hex.
//
//   verify SPKI MESSAGE SIGNATURE   ->  true or false; verify-slhdsa likewise
//   sign SET MESSAGE                ->  SPKI SIGNATURE, under a new key
//   time SET RUNS                   ->  best seconds for key generation, and for verification
//
// SET is xmss:OID, xmssmt:OID, or hss:LMS_TYPE/LMOTS_TYPE,... with the identifiers in decimal.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.*;
import org.bouncycastle.crypto.generators.*;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.*;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

public class BouncyCastle {
    private static final HexFormat HEX = HexFormat.of();
    private static final int TIMED_MESSAGES = 32;
    private static final int MESSAGE_BYTES = 59;
    private static final int VERIFICATION_RUNS = 20;

    private static LMSParameters level(String types) {
        String[] pair = types.split("/");
        return LMSParameters.create(
                LMSigParameters.getParametersForType(Integer.parseInt(pair[0])),
                LMOtsParameters.getParametersForType(Integer.parseInt(pair[1])));
    }

    private static AsymmetricCipherKeyPair generate(String set) {
        String[] parts = set.split(":");
        SecureRandom random = new SecureRandom();
        AsymmetricCipherKeyPairGenerator generator;
        if (parts[0].equals("hss")) {
            LMSParameters[] levels = Arrays.stream(parts[1].split(","))
                    .map(BouncyCastle::level).toArray(LMSParameters[]::new);
            generator = new HSSKeyPairGenerator();
            generator.init(new HSSKeyGenerationParameters(levels, random));
        } else if (parts[0].equals("xmss")) {
            generator = new XMSSKeyPairGenerator();
            generator.init(new XMSSKeyGenerationParameters(
                    XMSSParameters.lookupByOID(Integer.parseInt(parts[1])), random));
        } else {
            generator = new XMSSMTKeyPairGenerator();
            generator.init(new XMSSMTKeyGenerationParameters(
                    XMSSMTParameters.lookupByOID(Integer.parseInt(parts[1])), random));
        }
        return generator.generateKeyPair();
    }

    private static Signer open(boolean signing, AsymmetricKeyParameter key, byte[] message) {
        Signer signer = key instanceof XMSSKeyParameters ? new XMSSSigner()
                : key instanceof XMSSMTKeyParameters ? new XMSSMTSigner() : new HSSSigner();
        signer.init(signing, key);
        signer.update(message, 0, message.length);
        return signer;
    }

    private static String sign(String set, byte[] message) throws CryptoException, IOException {
        AsymmetricCipherKeyPair pair = generate(set);
        byte[] info =
                SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(pair.getPublic()).getEncoded();
        byte[] signature = open(true, pair.getPrivate(), message).generateSignature();
        return HEX.formatHex(info) + " " + HEX.formatHex(signature);
    }

    // Taking the best run leaves out the compiler's warm-up.
    private static String time(String set, int runs) throws CryptoException {
        AsymmetricCipherKeyPair pair = null;
        long keygen = Long.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            pair = generate(set);
            keygen = Math.min(keygen, System.nanoTime() - start);
        }

        byte[] message = new byte[MESSAGE_BYTES];
        byte[][] signatures = new byte[TIMED_MESSAGES][];
        for (int i = 0; i < TIMED_MESSAGES; i++) {
            signatures[i] = open(true, pair.getPrivate(), message).generateSignature();
        }
        long verify = Long.MAX_VALUE;
        for (int run = 0; run < VERIFICATION_RUNS; run++) {
            long start = System.nanoTime();
            for (byte[] signature : signatures) {
                if (!open(false, pair.getPublic(), message).verifySignature(signature)) {
                    throw new IllegalStateException("a signature was refused");
                }
            }
            verify = Math.min(verify, System.nanoTime() - start);
        }
        return keygen / 1e9 + " " + verify / 1e9 / TIMED_MESSAGES;
    }

    // Through the provider, which finds the set from the key's identifier.
    private static boolean verifyStateless(String[] request) throws GeneralSecurityException {
        Provider provider = new BouncyCastleProvider();
        java.security.Signature verifier = java.security.Signature.getInstance("SLH-DSA", provider);
        verifier.initVerify(KeyFactory.getInstance("SLH-DSA", provider)
                .generatePublic(new X509EncodedKeySpec(HEX.parseHex(request[1]))));
        verifier.update(HEX.parseHex(request[2]));
        return verifier.verify(HEX.parseHex(request[3]));
    }

    private static Object answer(String[] request) throws Exception {
        return switch (request[0]) {
            case "verify" -> open(false, PublicKeyFactory.createKey(HEX.parseHex(request[1])),
                    HEX.parseHex(request[2])).verifySignature(HEX.parseHex(request[3]));
            case "verify-slhdsa" -> verifyStateless(request);
            case "sign" -> sign(request[1], HEX.parseHex(request[2]));
            case "time" -> time(request[1], Integer.parseInt(request[2]));
            default -> throw new IllegalArgumentException(request[0]);
        };
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            System.out.println(answer(line.split(" ")));
        }
    }
}
