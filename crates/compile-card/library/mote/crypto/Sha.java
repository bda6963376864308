package mote.crypto;

import javacard.framework.Util;
import javacard.security.MessageDigest;
import mote.Machine;

/**
 * SHA-1 and SHA-2 on a state at the start of any array in RAM, so that RSA's paddings can hash in
 * their workspace. Zeros are the state of an empty message.
 */
final class Sha {
    private static final short FILLED = 0;
    private static final short COUNT = 1;
    private static final short COUNT_SIZE = 8;
    /** Where {@link #finish} leaves the hash. */
    static final short CHAIN = 9;

    private Sha() {}

    /** Of the hash. It is zero if there is no such algorithm here. */
    static byte length(byte algorithm) {
        switch (algorithm) {
            case MessageDigest.ALG_SHA:
                return MessageDigest.LENGTH_SHA;
            case MessageDigest.ALG_SHA_224:
                return MessageDigest.LENGTH_SHA_224;
            case MessageDigest.ALG_SHA_256:
                return MessageDigest.LENGTH_SHA_256;
            case MessageDigest.ALG_SHA_384:
                return MessageDigest.LENGTH_SHA_384;
            case MessageDigest.ALG_SHA_512:
                return MessageDigest.LENGTH_SHA_512;
            default:
                return 0;
        }
    }

    static short blockSize(byte algorithm) {
        return (short) (length(algorithm) > MessageDigest.LENGTH_SHA_256 ? 128 : 64);
    }

    static short blockAt(byte algorithm) {
        return (short) (CHAIN + chainSize(algorithm));
    }

    private static short chainSize(byte algorithm) {
        if (algorithm == MessageDigest.ALG_SHA) {
            return MessageDigest.LENGTH_SHA;
        }
        return (short) (blockSize(algorithm) >> 1);
    }

    private static short stateSize(byte algorithm) {
        return (short) (blockAt(algorithm) + blockSize(algorithm));
    }

    static byte[] makeState(byte algorithm) {
        return Bytes.makeState(stateSize(algorithm));
    }

    static void reset(byte algorithm, byte[] state) {
        Bytes.wipe(state, (short) 0, stateSize(algorithm));
    }

    static boolean hasCompressed(byte[] state) {
        return state[(short) (COUNT + Bytes.leadingZeros(state, COUNT, COUNT_SIZE))] != 0;
    }

    /** Goes on from the chaining value that {@code count} bytes led to. */
    static void resume(
            byte algorithm, byte[] state, byte[] chain, short offset, short length,
            byte[] count, short countAt, short countSize) {
        Machine.checkRange(chain, offset, length);
        Require.value(length == chainSize(algorithm));
        byte[] work = Machine.workspace((short) (2 * COUNT_SIZE));
        try {
            Bytes.align(count, countAt, countSize, work, COUNT_SIZE, COUNT_SIZE);
            // The count of bits must fit in 64.
            Require.value((work[0] & 0xe0) == 0);
            Require.value((work[COUNT_SIZE - 1] & blockSize(algorithm) - 1) == 0);
            Require.value(Util.arrayCompare(work, (short) 0, work, COUNT_SIZE, COUNT_SIZE) != 0);
            reset(algorithm, state);
            Util.arrayCopy(work, (short) 0, state, COUNT, COUNT_SIZE);
            Util.arrayCopy(chain, offset, state, CHAIN, length);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    static void update(byte algorithm, byte[] state, byte[] in, short offset, short length) {
        Machine.checkRange(in, offset, length);
        short blockAt = blockAt(algorithm);
        short blockSize = blockSize(algorithm);
        while (length > 0) {
            short filled = state[FILLED];
            short room = (short) (blockSize - filled);
            short taken = Bytes.min(room, length);
            Util.arrayCopy(in, offset, state, (short) (blockAt + filled), taken);
            if (taken == room) {
                Native.run(Native.DIGEST_BLOCK, algorithm, state);
            } else {
                state[FILLED] += taken;
            }
            offset += taken;
            length -= taken;
        }
    }

    /** Takes {@code count} bytes, of which all but the last are zero. */
    static void updateWithNumber(byte algorithm, byte[] state, byte number, short count) {
        while (--count >= 0) {
            short filled = state[FILLED]++;
            state[(short) (blockAt(algorithm) + filled)] = count == 0 ? number : 0;
            if (filled == (short) (blockSize(algorithm) - 1)) {
                Native.run(Native.DIGEST_BLOCK, algorithm, state);
            }
        }
    }

    /** Leaves the hash at {@link #CHAIN}, and returns its length. A reset must follow. */
    static short finish(byte algorithm, byte[] state) {
        Native.run(Native.DIGEST_FINISH, algorithm, state);
        return length(algorithm);
    }

    /** Writes the hash elsewhere, and resets the state. */
    static short finish(byte algorithm, byte[] state, byte[] out, short outAt) {
        try {
            short length = finish(algorithm, state);
            Util.arrayCopy(state, CHAIN, out, outAt, length);
            return length;
        } finally {
            reset(algorithm, state);
        }
    }
}
