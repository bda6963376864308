package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacardx.crypto.Cipher;
import mote.Machine;

/** RFC 2104. The key is read again for the outer hash, so the state is only a digest's. */
final class Hmac extends Mac {
    private static final byte INNER = 0x36;
    private static final byte OUTER = 0x5c;

    Hmac(byte digest) {
        super(digest, SIG_CIPHER_HMAC, Cipher.PAD_NULL, Sha.makeState(digest));
    }

    boolean accepts(Key key, boolean signs) {
        return key instanceof HmacKey;
    }

    short length() {
        return Sha.length(digest);
    }

    void take(byte[] in, short offset, short length) {
        if (!Sha.hasCompressed(state)) {
            start(INNER);
        }
        Sha.update(digest, state, in, offset, length);
    }

    byte[] compute() {
        byte[] work = Machine.workspace(length());
        Sha.finish(digest, state, work, (short) 0);
        start(OUTER);
        Sha.update(digest, state, work, (short) 0, length());
        Sha.finish(digest, state, work, (short) 0);
        return work;
    }

    /** Gives an empty state the key's block. */
    private void start(byte pad) {
        short blockAt = Sha.blockAt(digest);
        short blockSize = Sha.blockSize(digest);
        byte[] secret = key.data;
        short at = HmacKey.BYTES;
        short length = ((HmacKey) key).length();
        if (length > blockSize) {
            Sha.update(digest, state, secret, at, length);
            length = Sha.finish(digest, state);
            secret = state;
            at = Sha.CHAIN;
        }
        Util.arrayFillNonAtomic(state, blockAt, blockSize, pad);
        Bytes.xor(secret, at, state, blockAt, length);
        Bytes.wipe(state, (short) 0, blockAt);
        Native.run(Native.DIGEST_BLOCK, digest, state);
    }
}
