package mote.crypto;

import javacard.framework.Util;
import javacard.security.AESKey;
import javacard.security.DESKey;
import javacard.security.Key;
import mote.Machine;

/** The key of a block cipher, which knows that cipher. */
abstract class BlockKey extends StoredKey {
    /** In the workspace, a block is at the start, and the key follows. */
    private static final short KEY = 16;
    /** The room for one more block is the caller's. */
    static final short SPARE = 48;
    private static final short WORK_SIZE = 64;

    static final class Aes extends BlockKey implements AESKey {
        static final byte BLOCK_SIZE = 16;

        Aes(byte type, short size, byte memory) {
            super(type, size, memory);
        }

        void apply(byte[] work, boolean encrypts, short keyLength) {
            Native.run(encrypts ? Native.AES_ENCRYPT : Native.AES_DECRYPT, keyLength, work);
        }
    }

    static final class Des extends BlockKey implements DESKey {
        static final byte BLOCK_SIZE = 8;

        Des(byte type, short size, byte memory) {
            super(type, size, memory);
        }

        void apply(byte[] work, boolean encrypts, short keyLength) {
            Native.run(encrypts ? Native.DES_ENCRYPT : Native.DES_DECRYPT, keyLength, work);
        }
    }

    BlockKey(byte type, short size, byte memory) {
        super(type, size, memory, (short) (size >> 3));
    }

    static boolean isFor(Key key, short blockSize) {
        return blockSize == Aes.BLOCK_SIZE ? key instanceof Aes : key instanceof Des;
    }

    public final void setKey(byte[] key, short offset) {
        set(allParts(), START, key, offset, length());
    }

    public final byte getKey(byte[] key, short offset) {
        return (byte) get(allParts(), (short) data.length, length(), key, offset);
    }

    final short length() {
        return (short) (size >> 3);
    }

    /** The workspace, with the key in it. */
    final byte[] open() {
        byte[] work = Machine.workspace(WORK_SIZE);
        Util.arrayCopy(data, START, work, KEY, length());
        return work;
    }

    /** Transforms the workspace's block with so much of the key. */
    abstract void apply(byte[] work, boolean encrypts, short keyLength);
}
