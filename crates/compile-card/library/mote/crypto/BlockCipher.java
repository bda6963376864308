package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import mote.Machine;

/** AES and DES in ECB and CBC, and AES with a counter. */
final class BlockCipher extends BaseCipher {
    /** No CIPHER constant names it. */
    static final byte AES_CTR = 0;

    private final byte blockSize;
    private final byte[] state;

    BlockCipher(byte cipher, byte padding) {
        super(cipher, padding);
        boolean isDes = cipher == CIPHER_DES_CBC || cipher == CIPHER_DES_ECB;
        blockSize = isDes ? BlockKey.Des.BLOCK_SIZE : BlockKey.Aes.BLOCK_SIZE;
        state = Blocks.makeState(blockSize, isChained());
    }

    private boolean isChained() {
        return cipher != CIPHER_AES_ECB && cipher != CIPHER_DES_ECB;
    }

    /** If so, a whole block waits until it is known not to be the last. */
    private boolean unpads() {
        return !encrypts && Blocks.isMarked(padding);
    }

    boolean accepts(Key key) {
        return BlockKey.isFor(key, blockSize);
    }

    void restart() {
        Bytes.wipe(state);
    }

    public void init(Key key, byte mode, byte[] vector, short offset, short length) {
        Machine.checkRange(vector, offset, length);
        Require.value(isChained() && length == blockSize);
        init(key, mode);
        Util.arrayCopy(vector, offset, state, Blocks.chainAt(blockSize), length);
    }

    short take(byte[] in, short offset, short length, byte[] out, short outAt) {
        if (length == 0) {
            return 0;
        }
        short filled = state[Blocks.FILLED];
        short kept = (short) (filled + length & blockSize - 1);
        if (kept == 0 && unpads()) {
            kept = blockSize;
        }
        short whole = (short) (filled + length - kept);
        if (whole == 0) {
            Util.arrayCopy(in, offset, state, (short) (Blocks.PENDING + filled), length);
        } else {
            Machine.checkRange(out, outAt, whole);
            byte[] work = ((BlockKey) key).open();
            short used = (short) (length - kept);
            Util.arrayCopy(in, (short) (offset + used), work, BlockKey.SPARE, kept);
            short inPlace = (short) (outAt + filled);
            if (in == out && inPlace > offset && outAt < (short) (offset + used)) {
                // The output would overtake the input, so the input moves to where its output goes.
                Util.arrayCopy(in, offset, out, inPlace, used);
                offset = inPlace;
            }
            for (short done = 0; done < whole; done += blockSize) {
                short taken = (short) (blockSize - filled);
                Util.arrayCopy(in, offset, state, (short) (Blocks.PENDING + filled), taken);
                transform(work);
                Util.arrayCopy(work, (short) 0, out, (short) (outAt + done), blockSize);
                offset += taken;
                filled = 0;
            }
            Util.arrayCopy(work, BlockKey.SPARE, state, Blocks.PENDING, kept);
        }
        state[Blocks.FILLED] = (byte) kept;
        state[Blocks.STARTED] = 1;
        return whole;
    }

    short finish(byte[] in, short offset, short length, byte[] out, short outAt) {
        boolean isWhole = (state[Blocks.FILLED] + length & blockSize - 1) == 0
                && (length | state[Blocks.STARTED]) != 0;
        boolean pads = encrypts && padding != PAD_NOPAD;
        Require.use(isWhole || pads || cipher == AES_CTR);
        short written = take(in, offset, length, out, outAt);
        if (isWhole && !Blocks.isMarked(padding)) {
            return written;
        }
        short last = state[Blocks.FILLED];
        if (pads) {
            Blocks.pad(state, blockSize, padding);
            last = blockSize;
        }
        byte[] work = ((BlockKey) key).open();
        transform(work);
        if (unpads()) {
            last = Blocks.unpad(work, blockSize, padding);
        }
        Util.arrayCopy(work, (short) 0, out, (short) (outAt + written), last);
        return (short) (written + last);
    }

    /** Puts what the pending block becomes at the start of the workspace. */
    private void transform(byte[] work) {
        BlockKey key = (BlockKey) this.key;
        short size = blockSize;
        short chain = Blocks.chainAt(size);
        if (cipher == AES_CTR) {
            Util.arrayCopy(state, chain, work, (short) 0, size);
            key.apply(work, true, key.length());
            Bytes.xor(state, Blocks.PENDING, work, (short) 0, size);
            short digit = (short) (chain + size);
            do {
                digit--;
            } while (++state[digit] == 0 && digit > chain);
            return;
        }
        Util.arrayCopy(state, Blocks.PENDING, work, (short) 0, size);
        if (!isChained()) {
            key.apply(work, encrypts, key.length());
        } else if (encrypts) {
            Bytes.xor(state, chain, work, (short) 0, size);
            key.apply(work, true, key.length());
            Util.arrayCopy(work, (short) 0, state, chain, size);
        } else {
            key.apply(work, false, key.length());
            Bytes.xor(state, chain, work, (short) 0, size);
            Util.arrayCopy(state, Blocks.PENDING, state, chain, size);
        }
    }
}
