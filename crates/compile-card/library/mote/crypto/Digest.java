package mote.crypto;

import javacard.security.InitializedMessageDigest;

final class Digest extends InitializedMessageDigest {
    private final byte algorithm;
    private final byte[] state;

    Digest(byte algorithm) {
        this.algorithm = algorithm;
        state = Sha.makeState(algorithm);
    }

    public byte getAlgorithm() {
        return algorithm;
    }

    public byte getLength() {
        return Sha.length(algorithm);
    }

    public void setInitialDigest(
            byte[] chain, short offset, short length, byte[] count, short countAt, short size) {
        Sha.resume(algorithm, state, chain, offset, length, count, countAt, size);
    }

    public void update(byte[] in, short offset, short length) {
        Sha.update(algorithm, state, in, offset, length);
    }

    public short doFinal(byte[] in, short offset, short length, byte[] out, short outAt) {
        update(in, offset, length);
        return Sha.finish(algorithm, state, out, outAt);
    }

    public void reset() {
        Bytes.wipe(state);
    }
}
