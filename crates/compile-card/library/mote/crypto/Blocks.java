package mote.crypto;

import javacard.framework.Util;
import javacardx.crypto.Cipher;

/** The state of a block cipher or its MAC: the bytes that wait for their block, and the chain. */
final class Blocks {
    static final short FILLED = 0;
    /** Whether the message has any bytes. */
    static final short STARTED = 1;
    static final short PENDING = 2;

    private static final byte MARKER = (byte) 0x80;

    private Blocks() {}

    static byte[] makeState(short blockSize, boolean isChained) {
        return Bytes.makeState((short) (chainAt(blockSize) + (isChained ? blockSize : 0)));
    }

    static short chainAt(short blockSize) {
        return (short) (PENDING + blockSize);
    }

    /** Whether it is one of the paddings that fill blocks, or none. */
    static boolean suits(byte padding) {
        return padding == Cipher.PAD_NOPAD || padding == Cipher.PAD_ISO9797_M1 || isMarked(padding);
    }

    /** Whether it shows where the message ends, and so adds to even a whole number of blocks. */
    static boolean isMarked(byte padding) {
        return padding == Cipher.PAD_ISO9797_M2 || padding == Cipher.PAD_PKCS5;
    }

    /** Fills the pending block, which has room. */
    static void pad(byte[] state, short blockSize, byte padding) {
        Require.use(padding != Cipher.PAD_NOPAD);
        short at = (short) (PENDING + state[FILLED]);
        byte room = (byte) (blockSize - state[FILLED]);
        Util.arrayFillNonAtomic(state, at, room, padding == Cipher.PAD_PKCS5 ? room : 0);
        if (padding == Cipher.PAD_ISO9797_M2) {
            state[at] = MARKER;
        }
    }

    /** How much of a last block is the message's. It takes the same steps for any block. */
    static short unpad(byte[] block, short blockSize, byte padding) {
        byte last = block[(short) (blockSize - 1)];
        short wrong = 0;
        short length = 0;
        if (padding == Cipher.PAD_PKCS5) {
            length = (short) (blockSize - (last & 0xff));
            wrong = (short) (length >> 15 | Bytes.zeroMask(last));
            for (short at = 0; at < blockSize; at++) {
                wrong |= ~(at - length >> 15) & (block[at] ^ last);
            }
        } else {
            short looking = -1;
            for (short at = (short) (blockSize - 1); at >= 0; at--) {
                short found = (short) (looking & ~Bytes.zeroMask(block[at]));
                wrong |= found & (block[at] ^ MARKER);
                length |= found & at;
                looking &= ~found;
            }
            wrong |= looking;
        }
        Require.use(wrong == 0);
        return length;
    }
}
