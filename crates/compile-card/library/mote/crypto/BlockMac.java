package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacard.security.KeyBuilder;
import javacard.security.MessageDigest;
import javacardx.crypto.Cipher;
import mote.Machine;

/** CBC-MAC, ISO 9797-1's algorithm 3 and CMAC. The last block waits, since each treats it apart. */
final class BlockMac extends Mac {
    /** What is left of x^128 in CMAC's field. */
    private static final short REDUCTION = 0x87;

    BlockMac(byte cipher, byte padding) {
        super(MessageDigest.ALG_NULL, cipher, padding, Blocks.makeState(blockSize(cipher), true));
    }

    private static short blockSize(byte cipher) {
        boolean isDes = cipher == SIG_CIPHER_DES_MAC4 || cipher == SIG_CIPHER_DES_MAC8;
        return isDes ? BlockKey.Des.BLOCK_SIZE : BlockKey.Aes.BLOCK_SIZE;
    }

    /** Algorithm 3 uses single DES for all but the last block. */
    static boolean isAlgorithm3(byte padding) {
        return padding == Cipher.PAD_ISO9797_1_M1_ALG3 || padding == Cipher.PAD_ISO9797_1_M2_ALG3;
    }

    boolean accepts(Key key, boolean signs) {
        return BlockKey.isFor(key, blockSize(cipher))
                && (!isAlgorithm3(padding) || key.getSize() > KeyBuilder.LENGTH_DES);
    }

    short length() {
        return cipher == SIG_CIPHER_DES_MAC4 ? 4 : blockSize(cipher);
    }

    public void init(Key key, byte mode, byte[] vector, short offset, short length) {
        Machine.checkRange(vector, offset, length);
        Require.value(cipher != SIG_CIPHER_AES_CMAC128 && length == blockSize(cipher));
        init(key, mode);
        Util.arrayCopy(vector, offset, state, Blocks.chainAt(length), length);
    }

    void take(byte[] in, short offset, short length) {
        short size = blockSize(cipher);
        byte[] work = ((BlockKey) key).open();
        while (length > 0) {
            if (state[Blocks.FILLED] == size) {
                chain(work, false);
            }
            short filled = state[Blocks.FILLED];
            short taken = Bytes.min((short) (size - filled), length);
            Util.arrayCopy(in, offset, state, (short) (Blocks.PENDING + filled), taken);
            state[Blocks.FILLED] += taken;
            offset += taken;
            length -= taken;
        }
    }

    byte[] compute() {
        BlockKey key = (BlockKey) this.key;
        short size = blockSize(cipher);
        byte[] work = key.open();
        byte filling = filling();
        if (cipher != SIG_CIPHER_AES_CMAC128
                && state[Blocks.FILLED] == size && Blocks.isMarked(filling)) {
            chain(work, false);
        }
        boolean isShort = state[Blocks.FILLED] < size;
        if (isShort) {
            Blocks.pad(state, size, filling);
        }
        if (cipher == SIG_CIPHER_AES_CMAC128) {
            key.apply(work, true, key.length());
            doubleSubkey(work);
            if (isShort) {
                doubleSubkey(work);
            }
            Bytes.xor(work, (short) 0, state, Blocks.PENDING, size);
        }
        chain(work, true);
        return work;
    }

    /** How the last block is filled. */
    private byte filling() {
        if (cipher == SIG_CIPHER_AES_CMAC128 || padding == Cipher.PAD_ISO9797_1_M2_ALG3) {
            return Cipher.PAD_ISO9797_M2;
        }
        return padding == Cipher.PAD_ISO9797_1_M1_ALG3 ? Cipher.PAD_ISO9797_M1 : padding;
    }

    /** Takes the pending block into the chain, and leaves that in the workspace too. */
    private void chain(byte[] work, boolean isLast) {
        BlockKey key = (BlockKey) this.key;
        short size = blockSize(cipher);
        Util.arrayCopy(state, Blocks.PENDING, work, (short) 0, size);
        Bytes.xor(state, Blocks.chainAt(size), work, (short) 0, size);
        key.apply(work, true, isLast || !isAlgorithm3(padding) ? key.length() : size);
        Util.arrayCopy(work, (short) 0, state, Blocks.chainAt(size), size);
        state[Blocks.FILLED] = 0;
    }

    private static void doubleSubkey(byte[] block) {
        short carry = (short) (block[0] >> 7 & REDUCTION);
        for (short at = BlockKey.Aes.BLOCK_SIZE - 1; at >= 0; at--) {
            byte value = block[at];
            block[at] = (byte) (value << 1 ^ carry);
            carry = (short) (value >> 7 & 1);
        }
    }
}
