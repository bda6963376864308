package mote.crypto;

import javacard.framework.Util;
import javacard.security.ECPrivateKey;

final class EcPrivateKey extends EcKey implements ECPrivateKey {
    EcPrivateKey(byte type, short size, byte memory, EcKey shared) {
        super(type, size, memory, (short) (size >> 3), shared);
    }

    public void setS(byte[] buffer, short offset, short length) {
        setNumber(allParts(), (short) data.length, length(), buffer, offset, length);
    }

    public short getS(byte[] buffer, short offset) {
        return get(allParts(), (short) data.length, length(), buffer, offset);
    }

    /** The workspace, with the secret in it. */
    byte[] load() {
        byte[] work = open();
        Util.arrayCopy(data, START, work, at(SECRET), length());
        return work;
    }

    void adopt(byte[] work) {
        set(allParts(), START, work, at(SECRET), length());
    }
}
