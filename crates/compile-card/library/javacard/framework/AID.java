package javacard.framework;

import mote.Machine;

/** An application identifier. The runtime's own may be used, and kept, by any applet. */
public class AID {
    private static final byte RID_LENGTH = 5;
    private static final byte LONGEST = 16;

    private byte[] bytes;

    public AID(byte[] array, short offset, byte length) {
        // The verifier lets a package call a constructor on any object, and so on the runtime's.
        if (bytes != null) {
            throw (SecurityException) Machine.systemObject(Machine.SECURITY_EXCEPTION);
        }
        if (length < RID_LENGTH || length > LONGEST) {
            SystemException.throwIt(SystemException.ILLEGAL_VALUE);
        }
        bytes = new byte[length];
        Util.arrayCopy(array, offset, bytes, (short) 0, length);
    }

    public final byte getBytes(byte[] dest, short offset) {
        return getPartialBytes((short) 0, dest, offset, (byte) 0);
    }

    /** A length of zero asks for all the rest. */
    public final byte getPartialBytes(short aidOffset, byte[] dest, short offset, byte length) {
        short rest = (short) (bytes.length - aidOffset);
        if (length == 0 || length > rest) {
            length = (byte) rest;
        }
        Util.arrayCopy(bytes, aidOffset, dest, offset, length);
        return length;
    }

    public final boolean equals(Object other) {
        if (!(other instanceof AID)) {
            return false;
        }
        byte[] others = ((AID) other).bytes;
        return equals(others, (short) 0, (byte) others.length);
    }

    public final boolean equals(byte[] array, short offset, byte length) {
        return partialEquals(array, offset, length) && length == bytes.length;
    }

    public final boolean partialEquals(byte[] array, short offset, byte length) {
        if (array == null) {
            return false;
        }
        Machine.checkRange(array, offset, length);
        return length <= bytes.length
                && Util.arrayCompare(array, offset, bytes, (short) 0, length) == 0;
    }

    public final boolean RIDEquals(AID other) {
        return other != null && partialEquals(other.bytes, (short) 0, RID_LENGTH);
    }
}
