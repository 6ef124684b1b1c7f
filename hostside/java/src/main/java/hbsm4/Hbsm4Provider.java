package hbsm4;

import java.security.Provider;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * KeyPairGenerator, KeyFactory and Signature for HSS/LMS, LMS, XMSS, XMSSMT and SLH-DSA, on hbsm4's
 * C library. docs/java.md is the manual.
 */
public final class Hbsm4Provider extends Provider {
    public static final String NAME = "hbsm4";

    private static final long serialVersionUID = 1;

    /** Throws ProviderException if the jar has no native library for this platform. */
    public Hbsm4Provider() {
        super(NAME, Sets.row("constant", "version").get(0),
                "Hash-based signatures: HSS/LMS, XMSS, XMSS^MT and SLH-DSA");
        Native.load();
        for (Scheme scheme : Scheme.values()) {
            for (String name : scheme.algorithms) {
                // Certificates name an algorithm by its object identifier.
                List<String> oids = KeyEncodings.STANDARD.stream()
                        .filter(known -> known.variant() == null && known.scheme() == scheme
                                && name.equals(scheme.algorithm()))
                        .flatMap(known -> aliases(known).stream()).toList();
                addAll(name, oids, scheme, null);
            }
        }
        for (KeyEncodings.Algorithm known : KeyEncodings.STANDARD) {
            if (known.variant() != null) {
                String name = known.variant().replace("slhdsa", "slh-dsa").toUpperCase(Locale.ROOT);
                addAll(name, aliases(known), known.scheme(), known.variant());
            }
        }
    }

    private void addAll(String name, List<String> aliases, Scheme scheme, String onlyVariant) {
        add("KeyPairGenerator", name, aliases, () -> new Generator(scheme, onlyVariant));
        add("KeyFactory", name, aliases, () -> new Factory(scheme, onlyVariant));
        add("Signature", name, aliases, () -> new Signer(scheme, onlyVariant));
    }

    private static List<String> aliases(KeyEncodings.Algorithm known) {
        return List.of(known.oid(), "OID." + known.oid());
    }

    private void add(String type, String name, List<String> aliases, Supplier<Object> maker) {
        putService(new Service(this, type, name, getClass().getName(), aliases, null) {
            @Override
            public Object newInstance(Object parameter) {
                return maker.get();
            }
        });
    }
}
