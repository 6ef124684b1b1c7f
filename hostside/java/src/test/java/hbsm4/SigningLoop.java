package hbsm4;

import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;

/** A process that signs so many times with each key, in a thread each, and prints the indices. */
final class SigningLoop {
    private SigningLoop() {}

    public static void main(String[] arguments) throws Exception {
        for (String file : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            PrivateKey key = StatefulPrivateKey.load(new FileStateStore(Path.of(file)));
            new Thread(new FutureTask<>(() -> {
                for (int left = Integer.parseInt(arguments[0]); left > 0; left--) {
                    System.out.println(indexOf(Keys.sign(key, Keys.MESSAGE)));
                }
                return null;
            })).start();
        }
    }

    /** Of XMSS^MT with a height of 9 to 16. */
    static String indexOf(byte[] signature) {
        return HexFormat.of().formatHex(signature, 0, 2);
    }
}
