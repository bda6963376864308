package javacard.security;

import mote.crypto.Algorithms;

/** A CRC. It starts from zero, unless {@link #init} gives another value for one message. */
public abstract class Checksum {
    public static final byte ALG_ISO3309_CRC16 = 1;
    public static final byte ALG_ISO3309_CRC32 = 2;

    protected Checksum() {}

    public static final Checksum getInstance(byte algorithm, boolean externalAccess) {
        return Algorithms.checksum(algorithm);
    }

    public abstract void init(byte[] value, short offset, short length);

    public abstract byte getAlgorithm();

    public abstract void update(byte[] in, short offset, short length);

    /** Takes the last of the message, writes the checksum and returns its length. */
    public abstract short doFinal(byte[] in, short offset, short length, byte[] out, short outAt);
}
