package mote.crypto;

import javacard.security.Key;
import javacardx.crypto.Cipher;
import mote.Machine;

/** What every cipher does with its key and its mode, which outlast a reset. */
abstract class BaseCipher extends Cipher {
    final byte cipher;
    final byte padding;
    StoredKey key;
    boolean encrypts;

    BaseCipher(byte cipher, byte padding) {
        this.cipher = cipher;
        this.padding = padding;
    }

    abstract boolean accepts(Key key);

    /** Discards the message so far. */
    abstract void restart();

    /** These two may leave the workspace open. */
    abstract short take(byte[] in, short offset, short length, byte[] out, short outAt);

    abstract short finish(byte[] in, short offset, short length, byte[] out, short outAt);

    public final byte getAlgorithm() {
        return Names.ofCipher(cipher, padding);
    }

    public final byte getCipherAlgorithm() {
        return cipher;
    }

    public final byte getPaddingAlgorithm() {
        return padding;
    }

    public final void init(Key key, byte mode) {
        Require.value((mode == MODE_ENCRYPT || mode == MODE_DECRYPT) && accepts(key));
        Require.key(key.isInitialized());
        boolean began = Machine.beginAtomic();
        try {
            this.key = (StoredKey) key;
            encrypts = mode == MODE_ENCRYPT;
        } finally {
            Machine.endAtomic(began);
        }
        restart();
    }

    public void init(Key key, byte mode, byte[] parameter, short offset, short length) {
        Require.value(false);
    }

    public final short update(byte[] in, short offset, short length, byte[] out, short outAt) {
        Require.ready(key);
        Machine.checkRange(in, offset, length);
        try {
            return take(in, offset, length, out, outAt);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    public final short doFinal(byte[] in, short offset, short length, byte[] out, short outAt) {
        Require.ready(key);
        Machine.checkRange(in, offset, length);
        try {
            return finish(in, offset, length, out, outAt);
        } finally {
            Machine.releaseWorkspace();
            restart();
        }
    }
}
