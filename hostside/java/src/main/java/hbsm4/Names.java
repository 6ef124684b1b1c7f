package hbsm4;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a variant's name, ours or a standard's, in any letter case (docs/variants.md). */
final class Names {
    private static final int MOST_CHARACTERS = 512;
    private static final Pattern OURS = Pattern.compile(
            "(lms|hss|xmssmt|xmss)(?:-([a-z+]+))??-((?!n\\d)[a-z0-9]+)(?:-n(\\d{1,3}))?"
            + "-w(\\d{1,3})-h(\\d{1,3})(?:-d(\\d{1,2}))?(?:-s(\\d{1,5})-z(\\d{1,3}))?");
    private static final Pattern RFC_LMS = Pattern.compile(
            "lms_(sha256|shake)(?:256)?(?:_m(24|32))?_h(\\d{1,2})"
            + "(?:/lmots_\\1(?:256)?_n\\2)?_w([1248])");
    private static final Pattern RFC_XMSS = Pattern.compile(
            "(xmss|xmssmt)-(sha2|shake|shake256)_(\\d{1,2})(?:/(\\d{1,2}))?_(192|256|512)");
    private static final Pattern STATELESS =
            Pattern.compile("(slh-?dsa|sphincsa)-([a-z0-9]+)-([a-z0-9-]+)");
    private static final Pattern STATELESS_SHAPE = Pattern.compile("n(128|192|256)-h(\\d{1,2})"
            + "-d([1-9]\\d?)-a(\\d{1,2})-k(\\d{1,3})-(?:w(\\d{1,3})|lgw(\\d))");
    private static final int MOST_SIGNATURE_BYTES = 1 << 16;

    private record Parsed(String name, Variant variant) {}

    private static volatile Parsed latest; // a stored state names its variant at every signature

    private Names() {}

    /** Throws IllegalArgumentException, with the reason, unless the library has the variant. */
    static Variant parse(String name) {
        require(name.length() <= MOST_CHARACTERS, "a variant's name has at most 512 characters");
        try {
            Parsed parsed = latest;
            if (parsed == null || !parsed.name.equals(name)) {
                parsed = new Parsed(name, read(name.strip().toLowerCase(Locale.ROOT)));
                latest = parsed;
            }
            return parsed.variant;
        } catch (IllegalArgumentException error) {
            throw new IllegalArgumentException("no variant '" + name + "': " + error.getMessage());
        }
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }

    /** The library checks the limits that this does not. */
    static Variant stateful(String construction, String hash, int n, Encoding encoding,
            List<Variant.Level> trees) {
        List<String> allowed = Sets.row("hash", hash);
        require(allowed.contains("n" + n)
                && (!construction.equals("simplepre") || allowed.contains(construction)),
                hash + " has no such n or construction");
        require(!trees.isEmpty() && trees.size() <= Sets.number("constant", "most-xmss", 1)
                && (construction.isEmpty() || trees.size() * trees.get(0).height()
                        <= Sets.number("constant", "most-xmss", 0)), "h or d is too large");
        Variant set = new Variant(null, construction, hash, n, encoding, 0, 0, trees);
        return signable(set.with(Identifiers.of(set)));
    }

    private static Variant signable(Variant set) {
        require(set.signatureBytes() > 0, "its parameters are out of range");
        return set;
    }

    private static Variant read(String name) {
        Matcher stateless = STATELESS.matcher(name);
        if (stateless.matches()) {
            return stateless(stateless.group(1).replace("-", ""), stateless.group(2),
                    stateless.group(3));
        }
        List<Variant> parts = new ArrayList<>();
        for (String part : name.split(",|\\+(?!pre)", -1)) {
            parts.add(ours(inOurSpelling(part.strip())));
        }
        Variant top = parts.get(0);
        List<Variant.Level> trees = new ArrayList<>();
        for (Variant part : parts) {
            require(parts.size() == 1 || part.scheme() == Scheme.HSS,
                    "only LMS levels can be joined by commas");
            require(part.hash().equals(top.hash()) && part.n() == top.n(),
                    "all levels must share one hash and n (SP 800-208 section 4)");
            trees.addAll(0, part.levels());
        }
        return parts.size() == 1 ? top : stateful("", top.hash(), top.n(), top.encoding(), trees);
    }

    private static String inOurSpelling(String name) {
        Matcher lms = RFC_LMS.matcher(name);
        if (lms.matches()) {
            return "lms-" + (lms.group(1).equals("shake") ? "shake256" : "sha256")
                    + "-n" + 8 * number(lms, 2, 32) + "-w" + (1 << number(lms, 4, 0))
                    + "-h" + lms.group(3);
        }
        Matcher xmss = RFC_XMSS.matcher(name);
        if (!xmss.matches()) {
            return name;
        }
        String hash = Sets.row("family", xmss.group(2) + "_" + xmss.group(5)).get(0);
        return xmss.group(1) + "-" + hash + "-n" + xmss.group(5) + "-w16-h" + xmss.group(3)
                + "-d" + number(xmss, 4, 1);
    }

    private static Variant ours(String name) {
        Matcher match = OURS.matcher(name);
        require(match.matches(),
                "names read <scheme>[-<construction>]-<hash>[-n<bits>]-w<W>-h<H>[-d<D>]");
        String scheme = match.group(1);
        String kind = match.group(2) == null ? "" : match.group(2).replace("+", "");
        int bits = number(match, 4, 256);
        int height = number(match, 6, 0);
        int layers = number(match, 7, 1);
        boolean isXmss = scheme.startsWith("xmss");
        require(isXmss || kind.isEmpty(), "LMS and HSS have no construction");
        require(kind.equals("wotsc") == (match.group(8) != null),
                "wotsc, and nothing else, ends in -s<S>-z<z>");
        require(scheme.equals("hss") || scheme.equals("xmssmt") == layers > 1,
                "xmssmt needs a d of 2 or more, and lms and xmss have none");
        require(layers >= 1 && height % layers == 0, "d must divide h");
        require(bits % 8 == 0, "n must be 128, 192, 256 or 512");

        boolean isEncoding = Sets.table("encoding").containsKey(kind);
        return stateful(isEncoding ? isXmss ? "robust" : "" : kind, match.group(3), bits / 8,
                new Encoding(isEncoding ? kind : "", number(match, 8, 0), number(match, 9, 0)),
                Collections.nCopies(layers, new Variant.Level(height / layers, number(match, 5, 0))));
    }

    private static Variant stateless(String scheme, String family, String set) {
        String prefix = scheme + "-" + family + "-";
        List<String> listed = Sets.table("stateless").get(prefix + set);
        Matcher shape = STATELESS_SHAPE.matcher(listed != null ? listed.get(0) : set);
        require(shape.matches() && (listed != null || scheme.equals("slhdsa")), "the set is unknown");
        int n = number(shape, 1, 0) / 8;
        int height = number(shape, 2, 0);
        int layers = number(shape, 3, 0);
        int a = number(shape, 4, 0);
        int k = number(shape, 5, 0);
        int w = number(shape, 6, 1 << number(shape, 7, 0));
        Encoding encoding = new Encoding(scheme.equals("sphincsa") ? "cs" : "", 0, 0);
        if (listed == null) {
            require(height % layers == 0, "d must divide h");
            require((1 + k * (1 + a) + height + layers * encoding.chains(n, w)) * n
                    <= MOST_SIGNATURE_BYTES, "its signatures would be larger than 64 KiB");
            require(forgeryChance(height, a, k) <= Math.scalb(1.0, -8 * n),
                    "k, a and h are too small for even one signature");
            set = "n" + 8 * n + "-h" + height + "-d" + layers + "-a" + a + "-k" + k + "-w" + w;
        }
        return signable(new Variant(prefix + set, "", Sets.row("family", family).get(0), n, encoding,
                k, a, Collections.nCopies(layers, new Variant.Level(height / layers, w))));
    }

    /** After one signature, as hbsm4/variants/few_time.py has it. */
    private static double forgeryChance(int height, int a, int k) {
        double mean = Math.scalb(1.0, -height);
        double odds = Math.exp(-mean);
        double chance = 0;
        for (int uses = 1; uses < 10 * k; uses++) {
            odds *= mean / uses;
            chance += odds * Math.pow(-Math.expm1(uses * Math.log1p(-Math.scalb(1.0, -a))), k);
        }
        return chance;
    }

    private static int number(Matcher match, int group, int otherwise) {
        return match.group(group) == null ? otherwise : Integer.parseInt(match.group(group));
    }
}
