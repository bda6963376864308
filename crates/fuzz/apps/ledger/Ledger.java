package ledger;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;

/** Uses each kind of field, array and call, with transactions and deletion. */
public class Ledger extends Applet {
    private static final short[] RATES = {3, -500, 7000};
    private static int total = 70000;
    private static Entry latest;

    private final OwnerPIN pin = new OwnerPIN((byte) 3, (byte) 8);
    private final int[] sums = new int[3];
    private final boolean[] flags = new boolean[9];
    private final byte[] record = new byte[40];
    private final short[] scratch =
            JCSystem.makeTransientShortArray((short) 4, JCSystem.CLEAR_ON_DESELECT);
    private final Object[] recent =
            JCSystem.makeTransientObjectArray((short) 2, JCSystem.CLEAR_ON_RESET);

    interface Valued {
        int value(short rate);
    }

    static class Entry implements Valued {
        Entry next = latest;
        byte kind;
        int amount = total;

        @Override
        public int value(short rate) {
            return amount * rate / (kind + 1) + (next == null ? 0 : next.value(rate) % 1000);
        }
    }

    static final class Refund extends Entry {
        @Override
        public int value(short rate) {
            return -super.value(rate) >>> (rate & 7) ^ amount << kind;
        }
    }

    public static void install(byte[] parameters, short offset, byte length) {
        new Ledger().register(parameters, (short) (offset + 1), parameters[offset]);
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        short length = apdu.setIncomingAndReceive();
        try {
            scratch[1] += answer(buffer, length);
        } catch (ArithmeticException | ClassCastException problem) {
            ISOException.throwIt(ISO7816.SW_DATA_INVALID);
        } finally {
            flags[length & 7] ^= true;
        }
        Util.setShort(record, (short) 0, scratch[1]);
        apdu.setOutgoing();
        apdu.setOutgoingLength((short) record.length);
        apdu.sendBytesLong(record, (short) 0, (short) record.length);
    }

    private short answer(byte[] buffer, short length) {
        switch (buffer[ISO7816.OFFSET_INS]) {
            case 0:
                recent[0] = latest = new Entry();
                recent[1] = latest = new Refund();
                return JCSystem.getAvailableMemory(JCSystem.MEMORY_TYPE_PERSISTENT);
            case 1:
                for (short i = 0; i < RATES.length; i++) {
                    sums[i] += ((Valued) recent[i & 1]).value(RATES[i]);
                }
                return (short) (sums[2] >> 9);
            case 2:
                JCSystem.beginTransaction();
                total -= length;
                latest.kind++;
                Util.arrayCopy(buffer, ISO7816.OFFSET_CDATA, record, (short) 3, length);
                JCSystem.commitTransaction();
                return JCSystem.getUnusedCommitCapacity();
            case 3:
                JCSystem.beginTransaction();
                latest = new Refund();
                record[5] = 1;
                JCSystem.abortTransaction();
                return Util.arrayCompare(record, (short) 3, buffer, ISO7816.OFFSET_CDATA, length);
            case 4:
                pin.update(buffer, ISO7816.OFFSET_CDATA, (byte) 4);
                return pin.check(buffer, (short) 0, (byte) 4) ? 0 : pin.getTriesRemaining();
            case 5:
                latest.next = null;
                recent[0] = new short[length];
                JCSystem.requestObjectDeletion();
                return Util.arrayCopyNonAtomic(record, (short) 0, record, (short) 7, (short) 30);
            case 6:
                return (short) (length / scratch[0]);
            default:
                return (short) (recent[1] instanceof Refund ? ((Entry) recent[0]).amount : 0);
        }
    }
}
