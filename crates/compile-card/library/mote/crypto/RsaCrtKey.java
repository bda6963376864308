package mote.crypto;

import javacard.framework.Util;
import javacard.security.RSAPrivateCrtKey;

/** Five numbers, each in a place of the size that it has in the workspace. */
final class RsaCrtKey extends RsaKey implements RSAPrivateCrtKey {
    private static final byte P = 0;
    private static final byte Q = 1;
    private static final byte DP = 2;
    private static final byte DQ = 3;
    private static final byte INVERSE = 4;
    private static final byte COUNT = 5;

    RsaCrtKey(byte type, short size, byte memory) {
        super(type, size, memory, (short) (COUNT * place(size)));
    }

    byte allParts() {
        return (1 << COUNT) - 1;
    }

    public void setP(byte[] buffer, short offset, short length) {
        setPart(P, buffer, offset, length);
    }

    public short getP(byte[] buffer, short offset) {
        return getPart(P, buffer, offset);
    }

    public void setQ(byte[] buffer, short offset, short length) {
        setPart(Q, buffer, offset, length);
    }

    public short getQ(byte[] buffer, short offset) {
        return getPart(Q, buffer, offset);
    }

    public void setDP1(byte[] buffer, short offset, short length) {
        setPart(DP, buffer, offset, length);
    }

    public short getDP1(byte[] buffer, short offset) {
        return getPart(DP, buffer, offset);
    }

    public void setDQ1(byte[] buffer, short offset, short length) {
        setPart(DQ, buffer, offset, length);
    }

    public short getDQ1(byte[] buffer, short offset) {
        return getPart(DQ, buffer, offset);
    }

    public void setPQ(byte[] buffer, short offset, short length) {
        setPart(INVERSE, buffer, offset, length);
    }

    public short getPQ(byte[] buffer, short offset) {
        return getPart(INVERSE, buffer, offset);
    }

    private void setPart(byte index, byte[] buffer, short offset, short length) {
        setNumber((byte) (1 << index), end(index), (short) (size >> 4), buffer, offset, length);
    }

    private short getPart(byte index, byte[] buffer, short offset) {
        return get((byte) (1 << index), end(index), (short) (size >> 4), buffer, offset);
    }

    private short end(byte index) {
        return (short) (START + (index + 1) * place(size));
    }

    boolean apply(byte[] work) {
        return run(Native.RSA_CRT, work);
    }

    short missingBits() {
        byte[] work = open();
        run(Native.RSA_MODULUS, work);
        return leadingZeroBits(work, valueAt());
    }

    private boolean run(byte operation, byte[] work) {
        Util.arrayCopy(data, START, work, HEADER, (short) (data.length - START));
        return Native.run(operation, size, work);
    }

    void adopt(byte[] work) {
        set(allParts(), START, work, HEADER, (short) (data.length - START));
    }
}
