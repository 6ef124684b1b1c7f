package hbsm4;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A parameter set. Level 0 signs messages. Only a stateless set has a {@code statelessName}. */
record Variant(String statelessName, String construction, String hash, int n, Encoding encoding,
        int forsTrees, int forsHeight, List<Level> levels) {

    private static final int MOST_COUNTED_HEIGHT = 63;

    record Level(int height, int w, int treeId, int otsId) {
        Level(int height, int w) {
            this(height, w, 0, 0);
        }

        Level with(int newTreeId, int newOtsId) {
            return new Level(height, w, newTreeId, newOtsId);
        }
    }

    Variant with(List<Level> others) {
        return new Variant(null, construction, hash, n, encoding, 0, 0, others);
    }

    Scheme scheme() {
        return statelessName != null ? Scheme.SLH_DSA : construction.isEmpty() ? Scheme.HSS
                : layers() == 1 ? Scheme.XMSS : Scheme.XMSSMT;
    }

    private boolean isMixed() {
        return layers() > 1 && levels.stream().distinct().count() > 1;
    }

    /** The one spelling that `hbsm4` prints, and that WOTS+C's identifier is derived from. */
    String name() {
        if (statelessName != null) {
            return statelessName;
        }
        if (isMixed()) {
            List<String> topDown = new ArrayList<>();
            levels.forEach(level -> topDown.add(0, with(List.of(level)).name()));
            return String.join(",", topDown);
        }
        String kind = encoding.name().isEmpty() ? construction : encoding.name();
        return (!kind.isEmpty() ? scheme().word + "-" + kind : layers() > 1 ? "hss" : "lms")
                + "-" + hash + (n == 32 ? "" : "-n" + 8 * n) + "-w" + levels.get(0).w
                + "-h" + layers() * height(0) + (layers() > 1 ? "-d" + layers() : "")
                + (kind.equals("wotsc") ? "-s" + encoding.sum() + "-z" + encoding.zeros() : "");
    }

    int chains(int layer) {
        return encoding.chains(n, levels.get(layer).w);
    }

    int layers() {
        return levels.size();
    }

    int height(int layer) {
        return levels.get(layer).height();
    }

    /** The signatures that a stateful key makes. A long cannot count 2^63 of them. */
    long capacity() {
        int height = levels.stream().mapToInt(Level::height).sum();
        return height >= MOST_COUNTED_HEIGHT ? Long.MAX_VALUE : 1L << height;
    }

    int seedBytes() {
        return scheme() == Scheme.HSS ? n + 16 : 3 * n;
    }

    int signatureBytes() {
        return Native.signatureBytes(numbers());
    }

    int publicKeyBytes() {
        return switch (scheme()) {
            case HSS -> 28 + n;
            case XMSS, XMSSMT -> 4 + 2 * n;
            case SLH_DSA -> 2 * n;
        };
    }

    /** An hbs_pc_shape, followed by an hbs_pc_level for every layer or for all. */
    int[] numbers() {
        return joined(shapeNumbers(layers()), levelNumbers());
    }

    int[] shapeNumbers(int layers) {
        return new int[] {Sets.number("scheme", scheme().word, 0),
            Sets.number("construction", construction, 0), Sets.number("hash", hash, 0), n, layers,
            encoding.number(), encoding.zeros(), encoding.sum(), forsTrees, forsHeight};
    }

    int[] levelNumbers() {
        return levels.stream().limit(isMixed() ? layers() : 1).flatMapToInt(level -> IntStream.of(
                level.height, level.w, encoding.chains(n, level.w), level.treeId, level.otsId)).toArray();
    }

    static int[] joined(int[] first, int[] second) {
        return IntStream.concat(IntStream.of(first), IntStream.of(second)).toArray();
    }
}
