package mote.crypto;

import javacard.security.MessageDigest;
import mote.Machine;

/** A signature of a message's hash. With no digest the message is the hash, in one piece. */
abstract class HashSignature extends BaseSignature {
    HashSignature(byte digest, byte cipher, byte padding) {
        super(digest, cipher, padding,
                digest == MessageDigest.ALG_NULL ? new byte[0] : Sha.makeState(digest));
    }

    /** These two may leave the workspace open. */
    abstract short signHash(byte[] hash, short offset, short length, byte[] out, short outAt);

    abstract boolean verifyHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size);

    final boolean hashes() {
        return digest != MessageDigest.ALG_NULL;
    }

    final void take(byte[] in, short offset, short length) {
        Require.use(hashes());
        Sha.update(digest, state, in, offset, length);
    }

    final short finish(byte[] in, short offset, short length, byte[] out, short outAt) {
        if (!hashes()) {
            return signHash(in, offset, length, out, outAt);
        }
        take(in, offset, length);
        return signHash(state, Sha.CHAIN, Sha.finish(digest, state), out, outAt);
    }

    final boolean matches(
            byte[] in, short offset, short length, byte[] signature, short at, short size) {
        if (!hashes()) {
            return verifyHash(in, offset, length, signature, at, size);
        }
        take(in, offset, length);
        return verifyHash(state, Sha.CHAIN, Sha.finish(digest, state), signature, at, size);
    }

    public final void setInitialDigest(
            byte[] chain, short offset, short length, byte[] count, short countAt, short size) {
        Require.use(hashes());
        Sha.resume(digest, state, chain, offset, length, count, countAt, size);
    }

    public final short signPreComputedHash(
            byte[] hash, short offset, short length, byte[] out, short outAt) {
        begin(MODE_SIGN, hash, offset, length);
        try {
            Require.use(!hashes() || length == Sha.length(digest));
            return signHash(hash, offset, length, out, outAt);
        } finally {
            end();
        }
    }

    public final boolean verifyPreComputedHash(
            byte[] hash, short offset, short length, byte[] signature, short at, short size) {
        begin(MODE_VERIFY, hash, offset, length);
        Machine.checkRange(signature, at, size);
        try {
            Require.use(!hashes() || length == Sha.length(digest));
            return verifyHash(hash, offset, length, signature, at, size);
        } finally {
            end();
        }
    }
}
