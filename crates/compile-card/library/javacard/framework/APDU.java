package javacard.framework;

import mote.Exchange;
import mote.Machine;

/**
 * The command that is being processed, as a card that speaks T=1 presents it. The one instance and
 * its buffer cannot be stored.
 */
public final class APDU {
    public static final byte STATE_INITIAL = 0;
    public static final byte STATE_PARTIAL_INCOMING = 1;
    public static final byte STATE_FULL_INCOMING = 2;
    public static final byte STATE_OUTGOING = 3;
    public static final byte STATE_OUTGOING_LENGTH_KNOWN = 4;
    public static final byte STATE_PARTIAL_OUTGOING = 5;
    public static final byte STATE_FULL_OUTGOING = 6;
    public static final byte STATE_ERROR_NO_T0_GETRESPONSE = -1;
    public static final byte STATE_ERROR_T1_IFD_ABORT = -2;
    public static final byte STATE_ERROR_IO = -3;
    public static final byte STATE_ERROR_NO_T0_REISSUE = -4;

    public static final byte PROTOCOL_TYPE_MASK = 0x0F;
    public static final byte PROTOCOL_T0 = 0;
    public static final byte PROTOCOL_T1 = 1;
    public static final byte PROTOCOL_MEDIA_MASK = (byte) 0xF0;
    public static final byte PROTOCOL_MEDIA_DEFAULT = 0;
    public static final byte PROTOCOL_MEDIA_CONTACTLESS_TYPE_A = (byte) 0x80;
    public static final byte PROTOCOL_MEDIA_CONTACTLESS_TYPE_B = (byte) 0x90;
    public static final byte PROTOCOL_MEDIA_USB = (byte) 0xA0;
    public static final byte PROTOCOL_MEDIA_CONTACTLESS_TYPE_F = (byte) 0xB0;

    /** The most that a block of T=1 carries. */
    private static final short BLOCK = 254;

    private APDU() {}

    public static APDU getCurrentAPDU() {
        if (!Machine.isSelectedContext() || !Exchange.isOpen) {
            throw (SecurityException) Machine.systemObject(Machine.SECURITY_EXCEPTION);
        }
        return (APDU) Machine.systemObject(Machine.APDU_OBJECT);
    }

    public static byte[] getCurrentAPDUBuffer() {
        return getCurrentAPDU().getBuffer();
    }

    public static byte getProtocol() {
        return PROTOCOL_MEDIA_DEFAULT | PROTOCOL_T1;
    }

    public static short getInBlockSize() {
        return BLOCK;
    }

    public static short getOutBlockSize() {
        return BLOCK;
    }

    public static byte getCLAChannel() {
        return 0;
    }

    /** Nothing here times out, so there is no more time to ask for. */
    public static void waitExtension() {}

    public byte getNAD() {
        return 0;
    }

    public byte[] getBuffer() {
        return Machine.buffer();
    }

    public byte getCurrentState() {
        return Exchange.state;
    }

    public boolean isISOInterindustryCLA() {
        return Exchange.cla >= 0;
    }

    public boolean isValidCLA() {
        return Exchange.cla != (byte) 0xFF && (Exchange.cla & 0xE0) != 0x20;
    }

    public boolean isCommandChainingCLA() {
        return isValidCLA() && (Exchange.cla & 0x10) != 0;
    }

    public boolean isSecureMessagingCLA() {
        byte cla = Exchange.cla;
        return isValidCLA() && (cla & ((cla & 0x40) == 0 ? 0x0C : 0x20)) != 0;
    }

    public short setIncomingAndReceive() {
        require(Exchange.state == STATE_INITIAL);
        return Exchange.receive(Exchange.dataOffset);
    }

    public short receiveBytes(short offset) {
        requireIncoming();
        return Exchange.receive(offset);
    }

    public short getIncomingLength() {
        requireIncoming();
        return Exchange.incoming;
    }

    public short getOffsetCdata() {
        requireIncoming();
        return Exchange.dataOffset;
    }

    /** Gives Le, which is 256 if the command has none. What has not been received is dropped. */
    public short setOutgoing() {
        require(Exchange.state < STATE_OUTGOING);
        Exchange.state = STATE_OUTGOING;
        return Exchange.expected;
    }

    public short setOutgoingNoChaining() {
        return setOutgoing();
    }

    public void setOutgoingLength(short length) {
        require(Exchange.state == STATE_OUTGOING);
        if (length < 0 || length > Exchange.mostOutgoing) {
            APDUException.throwIt(APDUException.BAD_LENGTH);
        }
        Exchange.outgoing = length;
        Exchange.state = STATE_OUTGOING_LENGTH_KNOWN;
    }

    public void sendBytes(short offset, short length) {
        byte[] buffer = getBuffer();
        if (offset < 0 || length < 0 || length > (short) (buffer.length - offset)) {
            APDUException.throwIt(APDUException.BUFFER_BOUNDS);
        }
        sendBytesLong(buffer, offset, length);
    }

    public void sendBytesLong(byte[] data, short offset, short length) {
        require(Exchange.state >= STATE_OUTGOING_LENGTH_KNOWN);
        require(length <= (short) (Exchange.outgoing - Exchange.sent));
        Exchange.send(data, offset, length);
    }

    public void setOutgoingAndSend(short offset, short length) {
        setOutgoing();
        setOutgoingLength(length);
        sendBytes(offset, length);
    }

    private static void requireIncoming() {
        require(Exchange.state == STATE_PARTIAL_INCOMING || Exchange.state == STATE_FULL_INCOMING);
    }

    private static void require(boolean isInTurn) {
        if (!isInTurn) {
            APDUException.throwIt(APDUException.ILLEGAL_USE);
        }
    }
}
