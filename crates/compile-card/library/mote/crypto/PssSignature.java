package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacard.security.PrivateKey;
import javacardx.crypto.Cipher;
import mote.BoardRandom;

/**
 * RSASSA-PSS with one digest. The value is one bit shorter than the modulus, and holds: zeros, a
 * one and the salt, all masked; the salted hash; and a trailer.
 */
final class PssSignature extends HashSignature {
    private static final byte TRAILER = (byte) 0xbc;

    private short saltSize;

    PssSignature(byte digest) {
        super(digest, SIG_CIPHER_RSA, Cipher.PAD_PKCS1_PSS);
    }

    boolean accepts(Key key, boolean signs) {
        return key instanceof RsaKey && signs == key instanceof PrivateKey;
    }

    short length() {
        return ((RsaKey) key).length();
    }

    public void init(Key key, byte mode) {
        super.init(key, mode);
        saltSize = Sha.length(digest);
    }

    public void init(Key key, byte mode, byte[] parameter, short offset, short length) {
        Require.value(length == 2);
        short size = Util.getShort(parameter, offset);
        Require.value(size >= 0);
        super.init(key, mode);
        saltSize = size;
    }

    short signHash(byte[] hash, short offset, short length, byte[] out, short outAt) {
        RsaKey key = (RsaKey) this.key;
        short unusedBits = (short) (key.missingBits() + 1);
        byte[] work = key.open();
        short block = (short) (key.valueAt() + (unusedBits >> 3));
        short salted = (short) (work.length - 1 - length);
        short salt = (short) (salted - saltSize);
        Require.use(salt > block);
        work[(short) (salt - 1)] = 1;
        BoardRandom.fill(work, salt, saltSize);
        hashWithSalt(hash, offset, length, work, salt);
        Util.arrayCopy(work, Sha.CHAIN, work, salted, length);
        mask(work, block, salted, unusedBits);
        work[(short) (salted + length)] = TRAILER;
        Require.use(key.apply(work));
        Util.arrayCopy(work, key.valueAt(), out, outAt, length());
        return length();
    }

    boolean verifyHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size) {
        RsaKey key = (RsaKey) this.key;
        short unusedBits = (short) (key.missingBits() + 1);
        byte[] work = key.open();
        short value = key.valueAt();
        short block = (short) (value + (unusedBits >> 3));
        short salted = (short) (work.length - 1 - length);
        short salt = (short) (salted - saltSize);
        if (size != length() || salt <= block) {
            return false;
        }
        Util.arrayCopy(signature, at, work, value, size);
        if (!key.apply(work)
                || key.leadingZeroBits(work, value) < unusedBits
                || work[(short) (salted + length)] != TRAILER) {
            return false;
        }
        mask(work, block, salted, unusedBits);
        short one = (short) (salt - 1);
        if (block + Bytes.leadingZeros(work, block, (short) (salt - block)) != one
                || work[one] != 1) {
            return false;
        }
        hashWithSalt(hash, offset, length, work, salt);
        return Util.arrayCompare(work, Sha.CHAIN, work, salted, length) == 0;
    }

    /** Hashes at the start of the workspace. */
    private void hashWithSalt(byte[] hash, short offset, short length, byte[] work, short salt) {
        Sha.updateWithNumber(digest, work, (byte) 0, (short) 8);
        Sha.update(digest, work, hash, offset, length);
        Sha.update(digest, work, work, salt, saltSize);
        Sha.finish(digest, work);
    }

    private void mask(byte[] work, short block, short salted, short unusedBits) {
        Mgf1.mask(digest, work, salted, Sha.length(digest), block, (short) (salted - block));
        work[block] &= 0xff >> (unusedBits & 7);
    }
}
