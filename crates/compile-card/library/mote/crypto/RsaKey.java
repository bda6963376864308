package mote.crypto;

import mote.Machine;

/**
 * What RSA's keys share. The last bytes of their workspace are the value. All before it is free for
 * hashing, but must be zeros when the key is applied.
 */
abstract class RsaKey extends StoredKey {
    static final short SHORTEST = 512;
    static final short LONGEST = 4096;
    static final short HEADER = 16;
    private static final short PLACES = 12;

    RsaKey(byte type, short size, byte memory, short room) {
        super(type, size, memory, room);
    }

    /** The bytes in a place, which holds half a key of this size. */
    static short place(short size) {
        return (short) (size + 127 >> 7 << 3);
    }

    /** Of the modulus, in bytes. */
    final short length() {
        return (short) (size >> 3);
    }

    /** The offset in the workspace after so many places. */
    final short after(short places) {
        return (short) (HEADER + places * place(size));
    }

    final short valueAt() {
        return (short) (after(PLACES) - length());
    }

    /** The workspace, still empty. */
    final byte[] open() {
        return Machine.workspace(after(PLACES));
    }

    /** Replaces the value by its power, or is false if it is not below a valid modulus. */
    abstract boolean apply(byte[] work);

    /** By how many bits the modulus is shorter than the key's size. It uses the workspace. */
    abstract short missingBits();

    /** Takes the parts that were just generated. */
    abstract void adopt(byte[] work);

    final short leadingZeroBits(byte[] modulus, short at) {
        short zeros = Bytes.leadingZeros(modulus, at, length());
        short count = (short) (8 * zeros);
        for (byte first = modulus[(short) (at + zeros)]; first > 0; first <<= 1) {
            count++;
        }
        return count;
    }
}
