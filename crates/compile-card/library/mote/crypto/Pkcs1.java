package mote.crypto;

import javacard.framework.Util;
import mote.Machine;

/** The padding of PKCS #1 v1.5, in a value that ends with its message. */
final class Pkcs1 {
    static final byte SIGNED = 1;
    static final byte ENCRYPTED = 2;

    private static final short SHORTEST = 11;
    /** A board that gives so many zeros in a row is broken. */
    private static final short MOST_DRAWS = 32;

    private Pkcs1() {}

    static boolean fits(short size, short length) {
        return length <= (short) (size - SHORTEST);
    }

    static void pad(byte type, byte[] work, short at, short size, short length) {
        Require.use(fits(size, length));
        short separator = (short) (at + size - length - 1);
        at = Util.setShort(work, at, type);
        for (; at < separator; at++) {
            work[at] = type == SIGNED ? (byte) 0xff : randomAboveZero();
        }
        work[separator] = 0;
    }

    private static byte randomAboveZero() {
        byte value = 0;
        for (short draws = 0; value == 0; draws++) {
            Require.use(draws < MOST_DRAWS);
            value = (byte) Machine.random();
        }
        return value;
    }

    /** Returns the message's length. It takes the same steps whatever is wrong with the padding. */
    static short unpad(byte type, byte[] work, short at, short size) {
        short wrong = (short) (Util.getShort(work, at) ^ type);
        short mustBeOnes = (short) (type == SIGNED ? -1 : 0);
        short looking = -1;
        short length = 0;
        at += 2;
        for (short rest = (short) (size - 3); rest >= 0; rest--) {
            byte value = work[at++];
            short found = (short) (looking & Bytes.zeroMask(value));
            length |= found & rest;
            looking &= ~found;
            wrong |= looking & mustBeOnes & ~value;
        }
        Require.use((short) (wrong | looking | size - SHORTEST - length >> 15) == 0);
        return length;
    }
}
