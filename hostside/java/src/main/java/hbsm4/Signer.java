package hbsm4;

import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.spec.AlgorithmParameterSpec;

/** Signs and verifies. No index is spent before {@code sign} is called. */
final class Signer extends SignatureSpi {
    private final Scheme scheme;
    private final String onlyVariant; // where the algorithm's identifier names one
    private Key key;
    private Message message = new Message();
    private byte[] context = new byte[0];
    private GrindingSpec grinding;
    private boolean awaitsLargerBuffer; // and keeps the message for that
    private boolean hasFailed; // so the message is gone, or in doubt

    Signer(Scheme scheme, String onlyVariant) {
        this.scheme = scheme;
        this.onlyVariant = onlyVariant;
    }

    private void begin(Key given) throws InvalidKeyException {
        key = null;
        hasFailed = false;
        try {
            takeMessage().close();
        } catch (IOException error) {
            throw new InvalidKeyException(error);
        }
        Key ours = new Factory(scheme, onlyVariant).engineTranslateKey(given);
        if (ours instanceof StatefulPrivateKey stateful) {
            stateful.requireUsable();
        }
        key = ours;
    }

    private Message takeMessage() {
        Message taken = message;
        message = new Message();
        awaitsLargerBuffer = false;
        return taken;
    }

    @Override
    protected void engineInitVerify(PublicKey publicKey) throws InvalidKeyException {
        begin(publicKey);
    }

    @Override
    protected void engineInitSign(PrivateKey privateKey) throws InvalidKeyException {
        begin(privateKey);
    }

    @Override
    protected void engineUpdate(byte value) throws SignatureException {
        engineUpdate(new byte[] {value}, 0, 1);
    }

    @Override
    protected void engineUpdate(byte[] bytes, int offset, int length) throws SignatureException {
        hasFailed |= awaitsLargerBuffer; // does the caller mean to add to the message, or repeat it?
        requireNoFailure();
        try {
            message.append(bytes, offset, length);
        } catch (IOException error) {
            throw new SignatureException("cannot keep the message: " + error.getMessage(), error);
        }
    }

    private void requireNoFailure() throws SignatureException {
        if (hasFailed) {
            throw new SignatureException("an earlier sign() failed: call initSign, and start again");
        }
    }

    @Override
    protected int engineSign(byte[] out, int offset, int room) throws SignatureException {
        requireNoFailure();
        Variant variant = key instanceof StatefulPrivateKey stateful ? stateful.variant()
                : ((StatelessPrivateKey) key).variant;
        if (room < variant.signatureBytes()) {
            awaitsLargerBuffer = true;
            throw new SignatureException("the signature needs " + variant.signatureBytes() + " bytes");
        }
        byte[] signature = engineSign();
        System.arraycopy(signature, 0, out, offset, signature.length);
        return signature.length;
    }

    /** A signature is verified before it is released, since a faulty one may give secrets away. */
    @Override
    protected byte[] engineSign() throws SignatureException {
        requireNoFailure();
        hasFailed = true;
        try (Message whole = takeMessage()) {
            whole.requireWhole();
            byte[] signature;
            Hbsm4PublicKey publicKey;
            if (key instanceof StatefulPrivateKey stateful) {
                signature = stateful.sign(whole, tries(stateful.variant().encoding()));
                publicKey = (Hbsm4PublicKey) stateful.publicKey();
            } else if (key instanceof StatelessPrivateKey stateless) {
                signature = stateless.sign(whole, context,
                        appRandom != null ? appRandom : new SecureRandom());
                publicKey = stateless.publicKey();
            } else {
                throw new SignatureException("not initialised for signing");
            }
            if (!publicKey.verify(whole, signature, context)) {
                throw new SignatureException("the new signature does not verify");
            }
            hasFailed = false;
            return signature;
        } catch (SignatureException error) {
            throw error;
        } catch (IOException | GeneralSecurityException error) {
            throw new SignatureException("nothing was signed: " + error.getMessage(), error);
        }
    }

    private long tries(Encoding encoding) throws SignatureException {
        if (grinding != null && encoding.hasConstantCost()) {
            throw new SignatureException("grinding gains nothing: all signatures cost the same");
        }
        return grinding != null ? grinding.tries() : encoding.defaultTries();
    }

    @Override
    protected boolean engineVerify(byte[] signature) throws SignatureException {
        try (Message whole = takeMessage()) {
            whole.requireWhole();
            if (signature == null || !(key instanceof Hbsm4PublicKey publicKey)) {
                throw new SignatureException("no signature, or not initialised for verifying");
            }
            return publicKey.verify(whole, signature, context);
        } catch (IOException error) {
            throw new SignatureException("cannot read the message: " + error.getMessage(), error);
        }
    }

    @Override
    protected void engineSetParameter(AlgorithmParameterSpec spec)
            throws InvalidAlgorithmParameterException {
        if (spec == null) {
            context = new byte[0];
            grinding = null;
        } else if (spec instanceof ContextSpec given && scheme == Scheme.SLH_DSA) {
            context = given.context();
        } else if (spec instanceof GrindingSpec given && scheme != Scheme.SLH_DSA) {
            grinding = given;
        } else {
            throw new InvalidAlgorithmParameterException(
                    "SLH-DSA takes a ContextSpec, and the other algorithms a GrindingSpec");
        }
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return null;
    }

    @Override
    @Deprecated
    protected void engineSetParameter(String name, Object value) {
        throw new InvalidParameterException("no parameter has a name");
    }

    @Override
    @Deprecated
    protected Object engineGetParameter(String name) {
        throw new InvalidParameterException("no parameter has a name");
    }
}
