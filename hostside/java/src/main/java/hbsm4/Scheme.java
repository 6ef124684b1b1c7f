package hbsm4;

import java.util.List;

/** What one JCA algorithm covers. {@code word} is the scheme's name in the tables. */
enum Scheme {
    HSS("lms", "LMS_SHA256_H10_W4", "HSS/LMS", "LMS"),
    XMSS("xmss", "XMSS-SHA2_10_256", "XMSS"),
    XMSSMT("xmssmt", "XMSSMT-SHA2_20/2_256", "XMSSMT"),
    SLH_DSA("slhdsa", "SLH-DSA-SHA2-128s", "SLH-DSA");

    final String word;
    final String defaultVariant;
    final List<String> algorithms;

    Scheme(String word, String defaultVariant, String... algorithms) {
        this.word = word;
        this.defaultVariant = defaultVariant;
        this.algorithms = List.of(algorithms);
    }

    String algorithm() {
        return algorithms.get(0);
    }
}
