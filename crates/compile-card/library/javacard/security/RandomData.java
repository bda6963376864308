package javacard.security;

import mote.BoardRandom;

/** Random bytes. Every algorithm takes them from the board. */
public abstract class RandomData {
    public static final byte ALG_PSEUDO_RANDOM = 1;
    public static final byte ALG_SECURE_RANDOM = 2;
    public static final byte ALG_TRNG = 3;
    public static final byte ALG_PRESEEDED_DRBG = 4;
    public static final byte ALG_FAST = 5;
    public static final byte ALG_KEYGENERATION = 6;

    protected RandomData() {}

    public static final RandomData getInstance(byte algorithm) {
        return BoardRandom.of(algorithm);
    }

    public abstract byte getAlgorithm();

    public abstract void generateData(byte[] buffer, short offset, short length);

    /** Returns the offset after the last byte. */
    public abstract short nextBytes(byte[] buffer, short offset, short length);

    /** Has no effect: no sequence can be repeated. */
    public abstract void setSeed(byte[] buffer, short offset, short length);
}
