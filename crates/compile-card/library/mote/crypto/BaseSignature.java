package mote.crypto;

import javacard.security.Key;
import javacard.security.Signature;
import mote.Machine;

/** What every signature and MAC does with its key and its mode, which outlast a reset. */
abstract class BaseSignature extends Signature {
    final byte digest;
    final byte cipher;
    final byte padding;
    /** Zeros are the state of an empty message. */
    final byte[] state;
    StoredKey key;
    private byte mode;

    BaseSignature(byte digest, byte cipher, byte padding, byte[] state) {
        this.digest = digest;
        this.cipher = cipher;
        this.padding = padding;
        this.state = state;
    }

    abstract boolean accepts(Key key, boolean signs);

    /** The most bytes that a signature takes. */
    abstract short length();

    /** These three may leave the workspace open. */
    abstract void take(byte[] in, short offset, short length);

    abstract short finish(byte[] in, short offset, short length, byte[] out, short outAt);

    abstract boolean matches(
            byte[] in, short offset, short length, byte[] signature, short at, short size);

    public final byte getAlgorithm() {
        return Names.ofSignature(digest, cipher, padding);
    }

    public final byte getMessageDigestAlgorithm() {
        return digest;
    }

    public final byte getCipherAlgorithm() {
        return cipher;
    }

    public final byte getPaddingAlgorithm() {
        return padding;
    }

    public final short getLength() {
        Require.ready(key);
        return length();
    }

    public void init(Key key, byte mode) {
        Require.value(mode == MODE_SIGN || mode == MODE_VERIFY);
        Require.value(accepts(key, mode == MODE_SIGN));
        Require.key(key.isInitialized());
        boolean began = Machine.beginAtomic();
        try {
            this.key = (StoredKey) key;
            this.mode = mode;
        } finally {
            Machine.endAtomic(began);
        }
        Bytes.wipe(state);
    }

    public void init(Key key, byte mode, byte[] parameter, short offset, short length) {
        Require.value(false);
    }

    public final void update(byte[] in, short offset, short length) {
        Require.ready(key);
        Machine.checkRange(in, offset, length);
        try {
            take(in, offset, length);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    public final short sign(byte[] in, short offset, short length, byte[] out, short outAt) {
        begin(MODE_SIGN, in, offset, length);
        try {
            return finish(in, offset, length, out, outAt);
        } finally {
            end();
        }
    }

    public final boolean verify(
            byte[] in, short offset, short length, byte[] signature, short at, short size) {
        begin(MODE_VERIFY, in, offset, length);
        Machine.checkRange(signature, at, size);
        try {
            return matches(in, offset, length, signature, at, size);
        } finally {
            end();
        }
    }

    final void begin(byte mode, byte[] in, short offset, short length) {
        Require.ready(key);
        Require.init(this.mode == mode);
        Machine.checkRange(in, offset, length);
    }

    final void end() {
        Machine.releaseWorkspace();
        Bytes.wipe(state);
    }
}
