package mote;

import javacard.framework.APDU;
import javacard.framework.APDUException;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.Util;

/**
 * One command and its response. The engine has the whole command in an array, from which it is
 * passed to the applet's buffer in pieces, and the response then takes its place there.
 */
public final class Exchange {
    private static final short SHORT_MOST = 256;

    /** Whether an applet is processing it. */
    public static boolean isOpen;

    public static byte state;
    public static byte cla;
    public static short dataOffset;
    /** Lc, Le, and what the applet has said that it will send. */
    public static short incoming, expected, outgoing;

    public static short mostOutgoing;
    public static short received, sent;

    private Exchange() {}

    static byte[] bytes() {
        return (byte[]) Machine.systemObject(Machine.EXCHANGE);
    }

    /** Tells the four cases of ISO 7816-3 apart, short or extended, by the command's length. */
    static void parse(short length) {
        byte[] bytes = bytes();
        state = APDU.STATE_INITIAL;
        cla = bytes[ISO7816.OFFSET_CLA];
        incoming = outgoing = received = sent = 0;
        expected = SHORT_MOST;

        boolean isExtended = length >= ISO7816.OFFSET_EXT_CDATA && bytes[ISO7816.OFFSET_LC] == 0;
        dataOffset = isExtended ? ISO7816.OFFSET_EXT_CDATA : ISO7816.OFFSET_CDATA;
        short end = ISO7816.OFFSET_LC;
        if (length > dataOffset) {
            incoming = lengthBefore(dataOffset);
            end = (short) (dataOffset + incoming);
            requireLength(incoming > 0 && end > 0);
        }
        if (length != end) {
            requireLength(length == dataOffset || length == (short) (end + (isExtended ? 2 : 1)));
            expected = lengthBefore(length);
            if (expected <= 0) {
                expected = isExtended ? Short.MAX_VALUE : SHORT_MOST;
            }
        }

        byte[] buffer = Machine.buffer();
        Util.arrayFillNonAtomic(buffer, (short) 0, (short) buffer.length, (byte) 0);
        // Many cards have the data there before it is asked for, and some applets rely on that.
        short present = length < buffer.length ? length : (short) buffer.length;
        Util.arrayCopyNonAtomic(bytes, (short) 0, buffer, (short) 0, present);
    }

    private static short lengthBefore(short end) {
        if (dataOffset == ISO7816.OFFSET_EXT_CDATA) {
            return Util.getShort(bytes(), (short) (end - 2));
        }
        return (short) (bytes()[(short) (end - 1)] & 0xff);
    }

    static void open(boolean takesExtended) {
        requireLength(takesExtended || dataOffset == ISO7816.OFFSET_CDATA);
        mostOutgoing = takesExtended ? (short) (bytes().length - 2) : SHORT_MOST;
        if (expected > mostOutgoing) {
            expected = mostOutgoing;
        }
        isOpen = true;
    }

    private static void requireLength(boolean isRight) {
        if (!isRight) {
            ISOException.throwIt(ISO7816.SW_WRONG_LENGTH);
        }
    }

    /** Passes on as much of the data as fits the buffer. */
    public static short receive(short offset) {
        byte[] buffer = Machine.buffer();
        short count = (short) (incoming - received);
        short room = (short) (buffer.length - offset);
        if (offset < 0 || room < 0 || room == 0 && count > 0) {
            APDUException.throwIt(APDUException.BUFFER_BOUNDS);
        }
        if (count > room) {
            count = room;
        }
        Util.arrayCopyNonAtomic(bytes(), (short) (dataOffset + received), buffer, offset, count);
        received += count;
        state = received < incoming ? APDU.STATE_PARTIAL_INCOMING : APDU.STATE_FULL_INCOMING;
        return count;
    }

    public static void send(byte[] data, short offset, short length) {
        sent = Util.arrayCopyNonAtomic(data, offset, bytes(), sent, length);
        state = sent < outgoing ? APDU.STATE_PARTIAL_OUTGOING : APDU.STATE_FULL_OUTGOING;
    }

    /** Gives the length of the response. */
    static short close(short status) {
        isOpen = false;
        return Util.setShort(bytes(), sent, status);
    }
}
