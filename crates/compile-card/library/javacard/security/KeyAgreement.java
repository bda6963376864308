package javacard.security;

import mote.crypto.Algorithms;

/** Diffie-Hellman. The PLAIN algorithms give the secret itself, and the others its SHA-1 hash. */
public abstract class KeyAgreement {
    public static final byte ALG_EC_SVDP_DH = 1;
    public static final byte ALG_EC_SVDP_DH_KDF = 1;
    public static final byte ALG_EC_SVDP_DHC = 2;
    public static final byte ALG_EC_SVDP_DHC_KDF = 2;
    public static final byte ALG_EC_SVDP_DH_PLAIN = 3;
    public static final byte ALG_EC_SVDP_DHC_PLAIN = 4;
    public static final byte ALG_EC_PACE_GM = 5;
    public static final byte ALG_EC_SVDP_DH_PLAIN_XY = 6;
    public static final byte ALG_DH_PLAIN = 7;

    protected KeyAgreement() {}

    public static final KeyAgreement getInstance(byte algorithm, boolean externalAccess) {
        return Algorithms.agreement(algorithm);
    }

    public abstract void init(PrivateKey key);

    public abstract byte getAlgorithm();

    /** Takes the other side's public point, writes the secret and returns its length. */
    public abstract short generateSecret(
            byte[] point, short offset, short length, byte[] out, short outAt);
}
