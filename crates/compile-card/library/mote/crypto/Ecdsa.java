package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacardx.crypto.Cipher;

/** Its two numbers are a DER sequence, or side by side for SIG_CIPHER_ECDSA_PLAIN. */
final class Ecdsa extends HashSignature {
    private static final byte SEQUENCE = 0x30;
    private static final byte INTEGER = 2;
    /** Three tags, their lengths, and a zero before each number. */
    private static final short MOST_FRAMING = 8;
    private static final short MALFORMED = -1;

    Ecdsa(byte digest, byte cipher) {
        super(digest, cipher, Cipher.PAD_NULL);
    }

    boolean accepts(Key key, boolean signs) {
        if (signs) {
            return key instanceof EcPrivateKey;
        }
        return key instanceof EcPublicKey
                && (!key.isInitialized() || ((EcPublicKey) key).isOnItsCurve());
    }

    private boolean isPlain() {
        return cipher == SIG_CIPHER_ECDSA_PLAIN;
    }

    short length() {
        return (short) (2 * ((EcKey) key).length() + (isPlain() ? 0 : MOST_FRAMING));
    }

    short signHash(byte[] hash, short offset, short length, byte[] out, short outAt) {
        EcPrivateKey key = (EcPrivateKey) this.key;
        byte[] work = key.load();
        loadHash(hash, offset, length, work);
        Require.use(key.run(Native.CURVE_SIGN, work));
        if (isPlain()) {
            Util.arrayCopy(work, key.at(EcKey.R), out, outAt, length());
            return length();
        }
        short size = encode(EcKey.S, work, encode(EcKey.R, work, (short) 2));
        work[0] = SEQUENCE;
        work[1] = (byte) (size - 2);
        Util.arrayCopy(work, (short) 0, out, outAt, size);
        return size;
    }

    boolean verifyHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size) {
        EcPublicKey key = (EcPublicKey) this.key;
        byte[] work = key.load();
        loadHash(hash, offset, length, work);
        if (isPlain()) {
            if (size != length()) {
                return false;
            }
            Util.arrayCopy(signature, at, work, key.at(EcKey.R), size);
        } else {
            if (size < 2 || signature[at] != SEQUENCE || signature[(short) (at + 1)] != size - 2) {
                return false;
            }
            short end = (short) (at + size);
            at = decode(EcKey.R, signature, (short) (at + 2), end, work);
            if (at == MALFORMED || decode(EcKey.S, signature, at, end, work) != end) {
                return false;
            }
        }
        return key.run(Native.CURVE_VERIFY, work);
    }

    /** Only the start of a hash that is longer than the key counts. */
    private void loadHash(byte[] hash, short offset, short length, byte[] work) {
        EcKey key = (EcKey) this.key;
        Require.use(length > 0);
        length = Bytes.min(length, key.length());
        short end = (short) (key.at(EcKey.HASH) + key.length());
        Util.arrayCopy(hash, offset, work, (short) (end - length), length);
    }

    /** Writes a place's number as an integer, earlier in the workspace, and returns its end. */
    private short encode(byte place, byte[] work, short at) {
        EcKey key = (EcKey) this.key;
        short zeros = Bytes.leadingZeros(work, key.at(place), key.length());
        short digits = (short) (key.at(place) + zeros);
        short length = (short) (key.length() - zeros);
        short signSize = (short) (work[digits] < 0 ? 1 : 0);
        work[at++] = INTEGER;
        work[at++] = (byte) (signSize + length);
        work[at] = 0;
        return Util.arrayCopy(work, digits, work, (short) (at + signSize), length);
    }

    /** Reads a positive integer in its shortest form into a place, and returns its end. */
    private short decode(byte place, byte[] in, short at, short end, byte[] work) {
        EcKey key = (EcKey) this.key;
        if ((short) (end - at) < 3 || in[at++] != INTEGER) {
            return MALFORMED;
        }
        short length = in[at++];
        if (length < 1 || length > (short) (end - at) || in[at] < 0) {
            return MALFORMED;
        }
        if (in[at] == 0 && (--length == 0 || in[++at] >= 0) || length > key.length()) {
            return MALFORMED;
        }
        Util.arrayCopy(in, at, work, (short) (key.at(place) + key.length() - length), length);
        return (short) (at + length);
    }
}
