package mote.crypto;

import javacard.framework.Util;
import javacard.security.KeyAgreement;
import javacard.security.MessageDigest;
import javacard.security.PrivateKey;
import mote.Machine;

/** Every curve here has the cofactor 1, so the DHC algorithms are the same as the DH ones. */
final class Ecdh extends KeyAgreement {
    private final byte algorithm;
    private EcPrivateKey key;

    Ecdh(byte algorithm) {
        this.algorithm = algorithm;
    }

    public byte getAlgorithm() {
        return algorithm;
    }

    public void init(PrivateKey key) {
        Require.value(key instanceof EcPrivateKey);
        Require.key(key.isInitialized());
        this.key = (EcPrivateKey) key;
    }

    public short generateSecret(byte[] point, short offset, short length, byte[] out, short outAt) {
        Require.ready(key);
        byte[] work = key.load();
        try {
            key.loadPoint(point, offset, length, work);
            Require.value(key.run(Native.CURVE_MULTIPLY, work));
            short at = key.at(EcKey.X);
            if (algorithm <= ALG_EC_SVDP_DHC) {
                return hash(work, at, out, outAt);
            }
            if (algorithm == ALG_EC_SVDP_DH_PLAIN_XY) {
                work[--at] = EcKey.UNCOMPRESSED;
            } else {
                length = key.length();
            }
            Util.arrayCopy(work, at, out, outAt, length);
            return length;
        } finally {
            Machine.releaseWorkspace();
        }
    }

    private short hash(byte[] work, short x, byte[] out, short outAt) {
        short clearOfState = key.at(EcKey.S);
        Util.arrayCopy(work, x, work, clearOfState, key.length());
        Sha.reset(MessageDigest.ALG_SHA, work);
        Sha.update(MessageDigest.ALG_SHA, work, work, clearOfState, key.length());
        return Sha.finish(MessageDigest.ALG_SHA, work, out, outAt);
    }
}
