package mote.crypto;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import mote.Machine;

/** Work on the library's own arrays in RAM. */
final class Bytes {
    private Bytes() {}

    /** For what an algorithm has been given so far, which a reset discards. */
    static byte[] makeState(short size) {
        return JCSystem.makeTransientByteArray(size, JCSystem.CLEAR_ON_RESET);
    }

    static void wipe(byte[] array) {
        wipe(array, (short) 0, (short) array.length);
    }

    static void wipe(byte[] array, short at, short length) {
        Util.arrayFillNonAtomic(array, at, length, (byte) 0);
    }

    static void xor(byte[] from, short offset, byte[] to, short at, short length) {
        for (; length > 0; length--) {
            to[at++] ^= from[offset++];
        }
    }

    /** Copies a number so that it ends before {@code end}. It must fit in {@code room} bytes. */
    static void align(byte[] from, short offset, short length, byte[] to, short end, short room) {
        Machine.checkRange(from, offset, length);
        Require.value(length > 0);
        for (; length > room; length--) {
            Require.value(from[offset++] == 0);
        }
        Util.arrayCopy(from, offset, to, (short) (end - length), length);
    }

    /** How many zeros a number starts with. Its last byte is never counted. */
    static short leadingZeros(byte[] array, short at, short length) {
        short count = 0;
        while (--length > 0 && array[at++] == 0) {
            count++;
        }
        return count;
    }

    /** All ones for zero, and zero for any other byte, with no branch. */
    static short zeroMask(byte value) {
        return (short) ((value & 0xff) - 1 >> 8);
    }

    static short min(short a, short b) {
        return a < b ? a : b;
    }
}
