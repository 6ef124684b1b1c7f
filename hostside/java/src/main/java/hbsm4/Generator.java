package hbsm4;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGeneratorSpi;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.NamedParameterSpec;

final class Generator extends KeyPairGeneratorSpi {
    private final Scheme scheme;
    private final String onlyVariant;
    private Variant variant;
    private int threads = Runtime.getRuntime().availableProcessors();
    private SecureRandom random;

    Generator(Scheme scheme, String onlyVariant) {
        this.scheme = scheme;
        this.onlyVariant = onlyVariant;
        variant = Names.parse(onlyVariant != null ? onlyVariant : scheme.defaultVariant);
    }

    @Override
    public void initialize(int keySize, SecureRandom source) {
        throw new InvalidParameterException("a size names no variant: pass a NamedParameterSpec");
    }

    @Override
    public void initialize(AlgorithmParameterSpec spec, SecureRandom source)
            throws InvalidAlgorithmParameterException {
        if (!(spec instanceof NamedParameterSpec named)) {
            throw new InvalidAlgorithmParameterException("pass a NamedParameterSpec");
        }
        try {
            Variant chosen = Names.parse(named.getName());
            Names.require(chosen.scheme() == scheme, chosen.name() + " needs the algorithm "
                    + chosen.scheme().algorithm() + ", not " + scheme.algorithm());
            Names.require(onlyVariant == null || onlyVariant.equals(chosen.name()),
                    "this generator is for " + onlyVariant + " alone");
            variant = chosen;
        } catch (IllegalArgumentException error) {
            throw new InvalidAlgorithmParameterException(error.getMessage());
        }
        threads = spec instanceof KeyGenerationSpec ours ? ours.threads()
                : Runtime.getRuntime().availableProcessors();
        random = source;
    }

    @Override
    public KeyPair generateKeyPair() {
        byte[] seeds = new byte[variant.seedBytes()];
        (random != null ? random : new SecureRandom()).nextBytes(seeds);
        if (scheme == Scheme.SLH_DSA) {
            StatelessPrivateKey key = StatelessPrivateKey.generate(variant, seeds, threads);
            return new KeyPair(key.publicKey(), key);
        }
        StatefulPrivateKey key = StatefulPrivateKey.generate(variant, seeds, threads);
        return new KeyPair(key.publicKey(), key);
    }
}
