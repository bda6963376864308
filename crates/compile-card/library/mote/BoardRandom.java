package mote;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.RandomData;

/** It is apart from the rest of the cryptography, since firmware without that has it too. */
public final class BoardRandom extends RandomData {
    /** How many bytes go to flash in one write. */
    private static final short BATCH = 64;

    private final byte algorithm;

    private BoardRandom(byte algorithm) {
        this.algorithm = algorithm;
    }

    public static RandomData of(byte algorithm) {
        if (algorithm < ALG_PSEUDO_RANDOM || algorithm > ALG_KEYGENERATION) {
            CryptoException.throwIt(CryptoException.NO_SUCH_ALGORITHM);
        }
        return new BoardRandom(algorithm);
    }

    public byte getAlgorithm() {
        return algorithm;
    }

    public void generateData(byte[] buffer, short offset, short length) {
        nextBytes(buffer, offset, length);
    }

    public short nextBytes(byte[] buffer, short offset, short length) {
        Machine.checkRange(buffer, offset, length);
        if (length == 0) {
            CryptoException.throwIt(CryptoException.ILLEGAL_VALUE);
        }
        short end = (short) (offset + length);
        if (JCSystem.isTransient(buffer) != JCSystem.NOT_A_TRANSIENT_OBJECT) {
            fill(buffer, offset, length);
            return end;
        }
        byte[] work = Machine.workspace(length < BATCH ? length : BATCH);
        try {
            while (offset < end) {
                short count = (short) (end - offset);
                if (count > BATCH) {
                    count = BATCH;
                }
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

    public static void fill(byte[] array, short at, short length) {
        for (; length >= 2; length -= 2) {
            at = Util.setShort(array, at, Machine.random());
        }
        if (length == 1) {
            array[at] = (byte) Machine.random();
        }
    }
}
