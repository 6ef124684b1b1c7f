package hbsm4;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How a digest becomes positions on chains. WOTS+C has a sum and a count of zeros. */
record Encoding(String name, int sum, int zeros) {
    private static final Map<List<Object>, Integer> CHAINS = new ConcurrentHashMap<>();

    int number() {
        return Sets.number("encoding", name, 0);
    }

    int defaultTries() {
        return Sets.number("encoding", name, 1);
    }

    boolean hasConstantCost() {
        return name.equals("cs") || name.equals("wotsc");
    }

    int chains(int n, int w) {
        return CHAINS.computeIfAbsent(List.of(this, n, w), key -> countChains(n, w));
    }

    private int countChains(int n, int w) {
        int bits = Integer.numberOfTrailingZeros(w);
        if (name.equals("cs")) {
            Names.require(w >= 2 && w <= 256, "w must be 2 to 256");
            int chains = (int) (8 * n * Math.log(2) / Math.log(w));
            while (codewords(chains, w, chains * (w - 1) / 2).bitLength() <= 8 * n) {
                chains++;
            }
            return chains;
        }
        Names.require(w >= 2 && w <= 256 && w == 1 << bits, "w must be a power of two to 256");
        int digits = 8 * n / bits;
        if (name.equals("wotsc")) {
            int chains = digits - zeros;
            BigInteger tries = BigInteger.valueOf(Sets.number("constant", "most-counter-tries", 0));
            Names.require(chains >= 2 && sum <= chains * (w - 1)
                    && codewords(chains, w, sum).multiply(tries).bitLength() > 8 * n,
                    "with this s and z the search takes over 2^25 tries");
            return chains;
        }
        int checksumBits = Integer.SIZE - Integer.numberOfLeadingZeros(digits * (w - 1));
        return digits + (checksumBits + bits - 1) / bits;
    }

    /** The number of ways in which so many digits below w add up to {@code total}. */
    private static BigInteger codewords(int digits, int w, int total) {
        BigInteger ways = BigInteger.ZERO;
        for (int k = 0; k <= Math.min(digits, total / w); k++) {
            BigInteger term = choose(digits, k)
                    .multiply(choose(total - k * w + digits - 1, digits - 1));
            ways = k % 2 == 0 ? ways.add(term) : ways.subtract(term);
        }
        return ways;
    }

    private static BigInteger choose(int from, int count) {
        BigInteger ways = BigInteger.ONE;
        for (int i = 1; i <= Math.min(count, from - count); i++) {
            ways = ways.multiply(BigInteger.valueOf(from - i + 1)).divide(BigInteger.valueOf(i));
        }
        return ways;
    }
}
