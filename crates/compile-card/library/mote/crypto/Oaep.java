package mote.crypto;

import javacard.framework.Util;
import javacard.security.MessageDigest;
import javacardx.crypto.Cipher;
import mote.BoardRandom;

/** OAEP with an empty label and one digest: a zero, the seed, the label's hash, zeros, a one. */
final class Oaep {
    private Oaep() {}

    /** It is ALG_NULL for any other padding. */
    static byte digestOf(byte padding) {
        switch (padding) {
            case Cipher.PAD_PKCS1_OAEP:
                return MessageDigest.ALG_SHA;
            case Cipher.PAD_PKCS1_OAEP_SHA224:
                return MessageDigest.ALG_SHA_224;
            case Cipher.PAD_PKCS1_OAEP_SHA256:
                return MessageDigest.ALG_SHA_256;
            case Cipher.PAD_PKCS1_OAEP_SHA384:
                return MessageDigest.ALG_SHA_384;
            case Cipher.PAD_PKCS1_OAEP_SHA512:
                return MessageDigest.ALG_SHA_512;
            default:
                return MessageDigest.ALG_NULL;
        }
    }

    /** The value ends with the message, and has zeros before it. */
    static void pad(byte digest, byte[] work, short at, short size, short length) {
        short hashSize = Sha.length(digest);
        Require.use(length <= (short) (size - 2 * hashSize - 2));
        short seed = (short) (at + 1);
        short block = (short) (seed + hashSize);
        short blockSize = (short) (size - 1 - hashSize);
        BoardRandom.fill(work, seed, hashSize);
        Sha.finish(digest, work, work, block);
        work[(short) (at + size - length - 1)] = 1;
        Mgf1.mask(digest, work, seed, hashSize, block, blockSize);
        Mgf1.mask(digest, work, block, blockSize, seed, hashSize);
    }

    /** Returns the message's length. It takes the same steps whatever is wrong with the padding. */
    static short unpad(byte digest, byte[] work, short at, short size) {
        short hashSize = Sha.length(digest);
        Require.use(size >= (short) (2 * hashSize + 2));
        short seed = (short) (at + 1);
        short block = (short) (seed + hashSize);
        short blockSize = (short) (size - 1 - hashSize);
        Mgf1.mask(digest, work, block, blockSize, seed, hashSize);
        Mgf1.mask(digest, work, seed, hashSize, block, blockSize);
        Sha.finish(digest, work);
        short wrong = work[at];
        wrong |= Util.arrayCompare(work, Sha.CHAIN, work, block, hashSize);
        short looking = -1;
        short length = 0;
        at = (short) (block + hashSize);
        for (short rest = (short) (blockSize - hashSize - 1); rest >= 0; rest--) {
            byte value = work[at++];
            short found = (short) (looking & ~Bytes.zeroMask(value));
            wrong |= found & (value ^ 1);
            length |= found & rest;
            looking &= ~found;
        }
        Require.use((short) (wrong | looking) == 0);
        return length;
    }
}
