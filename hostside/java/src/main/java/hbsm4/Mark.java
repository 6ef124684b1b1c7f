package hbsm4;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The indices of a key for which this machine still vouches, kept apart from the key's file. */
record Mark(long next, long end) {
    private static final Pattern FORM = Pattern.compile("(hbsm4-mark 1 (\\d{1,19}) (\\d{1,19})) (\\w+)");
    private static final int MOST_BYTES = 200;

    /** The XDG specification says to ignore a relative path. */
    static Path fileOf(KeyState state) throws IOException {
        Path folder = Path.of(System.getenv().getOrDefault("XDG_STATE_HOME", ""));
        if (!folder.isAbsolute()) {
            folder = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")),
                    ".local/state");
        }
        if (!folder.isAbsolute()) {
            throw new IOException("there is no home folder for the key's mark: set XDG_STATE_HOME");
        }
        return folder.resolve("hbsm4/" + digest(state.publicKey()) + ".mark");
    }

    private static String digest(byte[] bytes) {
        return HexFormat.of().formatHex(Checksum.of(bytes), 0, 16);
    }

    /** Covers the file's name, so that no other key's mark passes for it. */
    private static String check(Path file, String text) {
        return digest((file.getFileName() + text).getBytes(StandardCharsets.US_ASCII));
    }

    /** Null if there is none. */
    static Mark read(Path file) throws IOException {
        if (Files.notExists(file)) {
            return null;
        }
        Matcher parts = FORM.matcher(
                new String(DurableFiles.readStart(file, MOST_BYTES), StandardCharsets.US_ASCII));
        if (!parts.find() || !parts.group(4).equals(check(file, parts.group(1)))) {
            throw new IOException(file + " is damaged or of a later version, and vouches for nothing");
        }
        return new Mark(Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)));
    }

    void write(Path file) throws IOException {
        String text = "hbsm4-mark 1 " + next + " " + end;
        DurableFiles.replace(file,
                (text + " " + check(file, text) + "\n").getBytes(StandardCharsets.US_ASCII), file);
    }
}
