package mote.crypto;

import javacard.security.ECPublicKey;
import mote.Machine;

/** Its one part is the point, as applets write it. */
final class EcPublicKey extends EcKey implements ECPublicKey {
    EcPublicKey(byte type, short size, byte memory, EcKey shared) {
        super(type, size, memory, (short) (1 + (size >> 2)), shared);
    }

    public void setW(byte[] buffer, short offset, short length) {
        byte[] work = open();
        try {
            loadPoint(buffer, offset, length, work);
            Require.value(isOnAnyCurve(work));
            adopt(work);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    public short getW(byte[] buffer, short offset) {
        return get(allParts(), (short) data.length, pointLength(), buffer, offset);
    }

    /** The workspace, with the point in it. */
    byte[] load() {
        byte[] work = open();
        loadPoint(data, START, pointLength(), work);
        return work;
    }

    boolean isOnItsCurve() {
        try {
            return run(Native.CURVE_CHECK, load());
        } finally {
            Machine.releaseWorkspace();
        }
    }

    /** Takes the point from the workspace, and spoils the secret there. */
    void adopt(byte[] work) {
        short at = (short) (at(X) - 1);
        work[at] = UNCOMPRESSED;
        set(allParts(), START, work, at, pointLength());
    }

    private short pointLength() {
        return (short) (data.length - START);
    }
}
