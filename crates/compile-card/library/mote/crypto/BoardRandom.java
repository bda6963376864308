package mote.crypto;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.RandomData;
import mote.Machine;

final class BoardRandom extends RandomData {
    /** How many bytes go to flash in one write. */
    private static final short BATCH = 64;

    private final byte algorithm;

    BoardRandom(byte algorithm) {
        this.algorithm = algorithm;
    }

    public byte getAlgorithm() {
        return algorithm;
    }

    public void generateData(byte[] buffer, short offset, short length) {
        nextBytes(buffer, offset, length);
    }

    public short nextBytes(byte[] buffer, short offset, short length) {
        Machine.checkRange(buffer, offset, length);
        Require.value(length != 0);
        short end = (short) (offset + length);
        if (JCSystem.isTransient(buffer) != JCSystem.NOT_A_TRANSIENT_OBJECT) {
            fill(buffer, offset, length);
            return end;
        }
        byte[] work = Machine.workspace(Bytes.min(BATCH, length));
        try {
            while (offset < end) {
                short count = Bytes.min(BATCH, (short) (end - offset));
                fill(work, (short) 0, count);
                offset = Util.arrayCopy(work, (short) 0, buffer, offset, count);
            }
            return end;
        } finally {
            Machine.releaseWorkspace();
        }
    }

    public void setSeed(byte[] buffer, short offset, short length) {
        Machine.checkRange(buffer, offset, length);
    }

    static void fill(byte[] array, short at, short length) {
        for (; length >= 2; length -= 2) {
            at = Util.setShort(array, at, Machine.random());
        }
        if (length == 1) {
            array[at] = (byte) Machine.random();
        }
    }
}
