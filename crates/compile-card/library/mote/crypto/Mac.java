package mote.crypto;

import javacard.framework.Util;

/** A signature that is checked by making it again. It has no hash of its own to be given. */
abstract class Mac extends BaseSignature {
    Mac(byte digest, byte cipher, byte padding, byte[] state) {
        super(digest, cipher, padding, state);
    }

    /** The workspace, which starts with the MAC of all that was taken. */
    abstract byte[] compute();

    final short finish(byte[] in, short offset, short length, byte[] out, short outAt) {
        take(in, offset, length);
        Util.arrayCopy(compute(), (short) 0, out, outAt, length());
        return length();
    }

    final boolean matches(byte[] in, short offset, short length, byte[] mac, short at, short size) {
        take(in, offset, length);
        byte[] expected = compute();
        return size == length() && Util.arrayCompare(expected, (short) 0, mac, at, size) == 0;
    }

    public final void setInitialDigest(
            byte[] chain, short offset, short length, byte[] count, short countAt, short size) {
        Require.use(false);
    }

    public final short signPreComputedHash(
            byte[] hash, short offset, short length, byte[] out, short outAt) {
        Require.use(false);
        return 0;
    }

    public final boolean verifyPreComputedHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size) {
        Require.use(false);
        return false;
    }
}
