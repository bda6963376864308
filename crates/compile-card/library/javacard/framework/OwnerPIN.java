package javacard.framework;

import mote.Machine;

public class OwnerPIN implements PIN {
    private final byte tryLimit;
    /** It is an array so that it can be written outside any transaction. */
    private final byte[] triesLeft;

    private final boolean[] isValidated;
    private final byte[] value;
    private byte size;

    public OwnerPIN(byte tryLimit, byte maxPINSize) {
        if (tryLimit < 1 || maxPINSize < 1) {
            PINException.throwIt(PINException.ILLEGAL_VALUE);
        }
        this.tryLimit = tryLimit;
        triesLeft = new byte[] {tryLimit};
        isValidated = JCSystem.makeTransientBooleanArray((short) 1, JCSystem.CLEAR_ON_RESET);
        value = new byte[maxPINSize];
        size = maxPINSize;
    }

    protected boolean getValidatedFlag() {
        return isValidated[0];
    }

    protected void setValidatedFlag(boolean flag) {
        isValidated[0] = flag;
    }

    public byte getTriesRemaining() {
        return triesLeft[0];
    }

    /** The try is in flash before any byte is compared, and no abort gives it back. */
    public boolean check(byte[] pin, short offset, byte length) {
        setValidatedFlag(false);
        if (triesLeft[0] == 0) {
            return false;
        }
        setTries((byte) (triesLeft[0] - 1));
        Machine.checkRange(pin, offset, length);
        if (length != size || Util.arrayCompare(pin, offset, value, (short) 0, length) != 0) {
            return false;
        }
        setTries(tryLimit);
        setValidatedFlag(true);
        return true;
    }

    public boolean isValidated() {
        return getValidatedFlag();
    }

    public void reset() {
        if (isValidated()) {
            resetAndUnblock();
        }
    }

    public void resetAndUnblock() {
        setTries(tryLimit);
        setValidatedFlag(false);
    }

    public void update(byte[] pin, short offset, byte length) {
        if (length > value.length) {
            PINException.throwIt(PINException.ILLEGAL_VALUE);
        }
        boolean began = Machine.beginAtomic();
        try {
            Util.arrayCopy(pin, offset, value, (short) 0, length);
            size = length;
            triesLeft[0] = tryLimit;
        } finally {
            Machine.endAtomic(began);
        }
        setValidatedFlag(false);
    }

    private void setTries(byte tries) {
        Util.arrayFillNonAtomic(triesLeft, (short) 0, (short) 1, tries);
    }
}
