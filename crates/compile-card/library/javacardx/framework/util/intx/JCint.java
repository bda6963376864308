package javacardx.framework.util.intx;

import javacard.framework.Util;
import mote.Machine;

/** What Util and JCSystem do for a short, for an int. */
public final class JCint {
    private JCint() {}

    public static int makeInt(short high, short low) {
        return high << 16 | low & 0xffff;
    }

    public static int makeInt(byte b1, byte b2, byte b3, byte b4) {
        return makeInt(Util.makeShort(b1, b2), Util.makeShort(b3, b4));
    }

    public static int getInt(byte[] array, short offset) {
        return makeInt(Util.getShort(array, offset), Util.getShort(array, (short) (offset + 2)));
    }

    public static short setInt(byte[] array, short offset, int value) {
        // A range that is half outside the array must change nothing.
        getInt(array, offset);
        boolean began = Machine.beginAtomic();
        try {
            offset = Util.setShort(array, offset, (short) (value >> 16));
            return Util.setShort(array, offset, (short) value);
        } finally {
            Machine.endAtomic(began);
        }
    }

    public static int[] makeTransientIntArray(short length, byte event) {
        return (int[]) Machine.makeTransient(Machine.INTS, length, event);
    }
}
