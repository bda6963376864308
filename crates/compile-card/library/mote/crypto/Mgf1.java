package mote.crypto;

/** The mask that OAEP and PSS make from a seed. */
final class Mgf1 {
    private Mgf1() {}

    /** Masks one range of the workspace by another, hashing at its start, which it then wipes. */
    static void mask(byte digest, byte[] work, short seed, short seedSize, short at, short length) {
        for (byte counter = 0; length > 0; counter++) {
            Sha.reset(digest, work);
            Sha.update(digest, work, work, seed, seedSize);
            Sha.updateWithNumber(digest, work, counter, (short) 4);
            short count = Bytes.min(Sha.finish(digest, work), length);
            Bytes.xor(work, Sha.CHAIN, work, at, count);
            at += count;
            length -= count;
        }
        Sha.reset(digest, work);
    }
}
