package javacard.security;

import mote.crypto.Keys;

/** A public key and its private key. */
public final class KeyPair {
    public static final byte ALG_RSA = 1;
    public static final byte ALG_RSA_CRT = 2;
    public static final byte ALG_DSA = 3;
    public static final byte ALG_EC_F2M = 4;
    public static final byte ALG_EC_FP = 5;
    public static final byte ALG_DH = 6;

    private final PublicKey publicKey;
    private final PrivateKey privateKey;

    /** Makes two empty, persistent keys. */
    public KeyPair(byte algorithm, short length) {
        privateKey = Keys.buildPrivate(algorithm, length);
        publicKey = Keys.buildPublic(algorithm, length);
    }

    /** The keys must be of one algorithm and length. */
    public KeyPair(PublicKey publicKey, PrivateKey privateKey) {
        Keys.checkPair(publicKey, privateKey);
        this.publicKey = publicKey;
        this.privateKey = privateKey;
    }

    /** Gives both keys new values at once. The public key's exponent or curve is kept. */
    public final void genKeyPair() {
        Keys.generate(publicKey, privateKey);
    }

    public PublicKey getPublic() {
        return publicKey;
    }

    public PrivateKey getPrivate() {
        return privateKey;
    }
}
