package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacard.security.PrivateKey;
import javacardx.crypto.Cipher;
import mote.Machine;

/** RSASSA-PKCS1-v1_5. */
final class Pkcs1Signature extends HashSignature {
    /** Where verification builds what it expects, clear of where a DigestInfo is written. */
    private static final short EXPECTED = 32;

    Pkcs1Signature(byte digest) {
        super(digest, SIG_CIPHER_RSA, Cipher.PAD_PKCS1);
    }

    boolean accepts(Key key, boolean signs) {
        return key instanceof RsaKey && signs == key instanceof PrivateKey;
    }

    short length() {
        return ((RsaKey) key).length();
    }

    short signHash(byte[] hash, short offset, short length, byte[] out, short outAt) {
        RsaKey key = (RsaKey) this.key;
        byte[] work = key.open();
        Require.use(encode(hash, offset, length, work, key.valueAt()) && key.apply(work));
        Util.arrayCopy(work, key.valueAt(), out, outAt, length());
        return length();
    }

    boolean verifyHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size) {
        RsaKey key = (RsaKey) this.key;
        if (size != length()) {
            return false;
        }
        byte[] work = key.open();
        Util.arrayCopy(signature, at, work, key.valueAt(), size);
        return key.apply(work)
                && encode(hash, offset, length, work, EXPECTED)
                && Util.arrayCompare(work, EXPECTED, work, key.valueAt(), size) == 0;
    }

    /** It is false if the key is too short for the hash. */
    private boolean encode(byte[] hash, short offset, short length, byte[] work, short at) {
        short infoSize = hashes() ? Machine.crypto(Native.DIGEST_INFO, digest, work) : 0;
        Require.algorithm(infoSize >= 0);
        if (!Pkcs1.fits((short) (length() - infoSize), length)) {
            return false;
        }
        short hashAt = (short) (at + length() - length);
        Util.arrayCopy(hash, offset, work, hashAt, length);
        Util.arrayCopy(work, (short) 0, work, (short) (hashAt - infoSize), infoSize);
        Bytes.wipe(work, (short) 0, infoSize);
        Pkcs1.pad(Pkcs1.SIGNED, work, at, length(), (short) (infoSize + length));
        return true;
    }
}
