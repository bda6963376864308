package mote.crypto;

import javacard.framework.Util;
import javacard.security.Checksum;
import mote.Machine;

/** Both CRCs keep their remainder at the top of 32 bits. */
final class Crc extends Checksum {
    private static final int POLYNOMIAL_16 = 0x10210000;
    private static final int POLYNOMIAL_32 = 0x04c11db7;

    private final boolean isWide;
    private final byte[] state = Bytes.makeState((short) 4);

    Crc(boolean isWide) {
        this.isWide = isWide;
    }

    public byte getAlgorithm() {
        return isWide ? ALG_ISO3309_CRC32 : ALG_ISO3309_CRC16;
    }

    public void init(byte[] value, short offset, short length) {
        Require.value(length == size());
        Util.arrayCopy(value, offset, state, (short) 0, length);
    }

    public void update(byte[] in, short offset, short length) {
        Machine.checkRange(in, offset, length);
        int polynomial = isWide ? POLYNOMIAL_32 : POLYNOMIAL_16;
        int remainder = remainder();
        for (; length > 0; length--) {
            int bits = in[offset++];
            remainder ^= isWide ? reflect(bits, (short) 8) << 24 : bits << 24;
            for (short bit = 0; bit < 8; bit++) {
                remainder = remainder << 1 ^ remainder >> 31 & polynomial;
            }
        }
        setRemainder(remainder);
    }

    public short doFinal(byte[] in, short offset, short length, byte[] out, short outAt) {
        update(in, offset, length);
        try {
            setRemainder(~(isWide ? reflect(remainder(), (short) 32) : remainder()));
            Util.arrayCopy(state, (short) 0, out, outAt, size());
            return size();
        } finally {
            Bytes.wipe(state);
        }
    }

    private short size() {
        return (short) (isWide ? 4 : 2);
    }

    private int remainder() {
        return (int) Util.getShort(state, (short) 0) << 16
                | Util.getShort(state, (short) 2) & 0xffff;
    }

    private void setRemainder(int remainder) {
        Util.setShort(state, (short) 0, (short) (remainder >> 16));
        Util.setShort(state, (short) 2, (short) remainder);
    }

    /** The lowest bits, in the opposite order. */
    private static int reflect(int bits, short count) {
        int reflected = 0;
        for (; count > 0; count--) {
            reflected = reflected << 1 | bits & 1;
            bits >>= 1;
        }
        return reflected;
    }
}
