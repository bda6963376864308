package javacard.security;

import mote.crypto.Algorithms;

/** A hash function. A reset of the card discards what it has been given. */
public abstract class MessageDigest {
    public static final byte ALG_NULL = 0;
    public static final byte ALG_SHA = 1;
    public static final byte ALG_MD5 = 2;
    public static final byte ALG_RIPEMD160 = 3;
    public static final byte ALG_SHA_256 = 4;
    public static final byte ALG_SHA_384 = 5;
    public static final byte ALG_SHA_512 = 6;
    public static final byte ALG_SHA_224 = 7;
    public static final byte ALG_SHA3_224 = 8;
    public static final byte ALG_SHA3_256 = 9;
    public static final byte ALG_SHA3_384 = 10;
    public static final byte ALG_SHA3_512 = 11;

    public static final byte LENGTH_MD5 = 16;
    public static final byte LENGTH_RIPEMD160 = 20;
    public static final byte LENGTH_SHA = 20;
    public static final byte LENGTH_SHA_224 = 28;
    public static final byte LENGTH_SHA_256 = 32;
    public static final byte LENGTH_SHA_384 = 48;
    public static final byte LENGTH_SHA_512 = 64;
    public static final byte LENGTH_SHA3_224 = 28;
    public static final byte LENGTH_SHA3_256 = 32;
    public static final byte LENGTH_SHA3_384 = 48;
    public static final byte LENGTH_SHA3_512 = 64;

    protected MessageDigest() {}

    public static final MessageDigest getInstance(byte algorithm, boolean externalAccess) {
        return Algorithms.digest(algorithm);
    }

    public static final InitializedMessageDigest getInitializedMessageDigestInstance(
            byte algorithm, boolean externalAccess) {
        return Algorithms.digest(algorithm);
    }

    public abstract byte getAlgorithm();

    /** Of the hash, in bytes. */
    public abstract byte getLength();

    public abstract void update(byte[] in, short offset, short length);

    /** Takes the last of the message, writes the hash, starts afresh and returns the length. */
    public abstract short doFinal(byte[] in, short offset, short length, byte[] out, short outAt);

    public abstract void reset();
}
