package hbsm4;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The typecodes and OIDs inside stateful keys: IANA's, and our research ones (docs/formats.md). */
final class Identifiers {
    private static final String UNKNOWN = "the key's parameter set is unknown";
    private static final int HASHED = Sets.number("constant", "hashed-oids", 0);

    private Identifiers() {}

    /** In a research HSS set, even a standard tree has research typecodes. */
    static List<Variant.Level> of(Variant set) {
        boolean isListed = set.levels().stream().allMatch(
                level -> Sets.table("identifiers").containsKey(bearer(set, level)));
        return set.levels().stream().map(level -> isListed
                ? level.with(Sets.number("identifiers", bearer(set, level), 0),
                        Sets.number("identifiers", bearer(set, level), 1))
                : research(set, level)).toList();
    }

    /** Each tree of HSS has identifiers of its own. */
    private static String bearer(Variant set, Variant.Level level) {
        return (set.scheme() == Scheme.HSS ? set.with(List.of(level)) : set).name();
    }

    /** Such an identifier leads back only to the variants of crypto_sign/. */
    static boolean isHashed(Encoding encoding) {
        return encoding.number() > Sets.number("constant", "hashed-oids", 1);
    }

    private static Variant.Level research(Variant set, Variant.Level level) {
        if (isHashed(set.encoding())) {
            byte[] digest = Checksum.of(set.name().getBytes(StandardCharsets.US_ASCII));
            return level.with(HASHED | ByteBuffer.wrap(digest).getInt() >>> 6, 0);
        }
        Map<String, Integer> fields = Map.of("hash", Sets.number("hash", set.hash(), 0),
                "n", set.n(), "size", set.n() / 8, "height", level.height(), "w", level.w(),
                "lgw", Integer.numberOfTrailingZeros(level.w()), "layers", set.layers(),
                "construction", Sets.number("construction", set.construction(), 0),
                "encoding", set.encoding().number());
        return set.scheme() == Scheme.HSS ? level.with(write("lms", fields), write("ots", fields))
                : level.with(write(set.encoding().number() > 0 ? "encoded" : "xmss", fields), 0);
    }

    private record Field(String name, int shift, int bits, int least) {}

    private static List<Field> fieldsOf(String layout) {
        return Sets.row("layout", layout).stream().skip(1).map(text -> text.split(":"))
                .map(part -> new Field(part[0], Integer.parseInt(part[1]),
                        Integer.parseInt(part[2]), Integer.parseInt(part[3]))).toList();
    }

    private static int write(String layout, Map<String, Integer> values) {
        return Sets.number("layout", layout, 0) + fieldsOf(layout).stream()
                .mapToInt(field -> values.get(field.name) - field.least << field.shift).sum();
    }

    /** Adds the identifier's fields to {@code values}, if it has this layout. */
    private static boolean read(String layout, int identifier, Map<String, Integer> values) {
        Map<String, Integer> found = new HashMap<>();
        fieldsOf(layout).forEach(field -> found.put(field.name,
                field.least + (identifier >>> field.shift & (1 << field.bits) - 1)));
        boolean fits = write(layout, found) == identifier;
        values.putAll(fits ? found : Map.of());
        return fits;
    }

    /** The set behind a key's identifiers: of HSS, one tree. XMSS has 0 as {@code otsId}. */
    static Variant identify(Scheme scheme, int treeId, int otsId) {
        List<String> listed = Sets.table("identified").get(String.join(":", scheme.word,
                Integer.toUnsignedString(treeId), Integer.toUnsignedString(otsId)));
        if (listed != null) {
            return Names.parse(listed.get(0));
        }
        boolean isLms = scheme == Scheme.HSS;
        Map<String, Integer> values = new HashMap<>(Map.of("layers", 1, "encoding", 0,
                "construction", isLms ? 0 : Sets.number("construction", "robust", 0)));
        Names.require(isLms ? read("lms", treeId, values) && read("ots", otsId, values)
                : read("xmss", treeId, values) || read("encoded", treeId, values), UNKNOWN);
        Variant set = Names.stateful(Sets.name("construction", values.get("construction")),
                Sets.name("hash", values.get("hash")), isLms ? values.get("n") : 8 * values.get("size"),
                new Encoding(Sets.name("encoding", values.get("encoding")), 0, 0),
                Collections.nCopies(values.get("layers"), new Variant.Level(values.get("height"),
                        values.containsKey("w") ? values.get("w") : 1 << values.get("lgw"))));
        Variant.Level level = isLms ? research(set, set.levels().get(0)) : set.levels().get(0);
        Names.require(set.scheme() == scheme && level.equals(level.with(treeId, otsId)), UNKNOWN);
        return set.with(Collections.nCopies(set.layers(), level));
    }
}
