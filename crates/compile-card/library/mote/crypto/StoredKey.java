package mote.crypto;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.Key;
import mote.Machine;

/**
 * A key's parts, in one array in flash or in RAM. Its first byte has a bit for each part that is
 * set, so a transient key is uninitialised whenever its bytes are cleared.
 */
abstract class StoredKey implements Key {
    private static final short PARTS_SET = 0;
    /** Where the first part starts. */
    static final short START = 1;

    private final byte type;
    final short size;
    final byte[] data;

    /** {@code memory} is one of JCSystem's MEMORY_TYPE constants. */
    StoredKey(byte type, short size, byte memory, short room) {
        this.type = type;
        this.size = size;
        room += START;
        data = memory == JCSystem.MEMORY_TYPE_PERSISTENT
                ? new byte[room]
                : JCSystem.makeTransientByteArray(room, memory);
    }

    /** The bits of all its parts. */
    byte allParts() {
        return 1;
    }

    public boolean isInitialized() {
        return has(allParts());
    }

    public final void clearKey() {
        Util.arrayFill(data, (short) 0, (short) data.length, (byte) 0);
    }

    public final byte getType() {
        return type;
    }

    public final short getSize() {
        return size;
    }

    final boolean has(byte parts) {
        return (data[PARTS_SET] & parts) == parts;
    }

    /** Until its parts are set again. */
    final void invalidate() {
        data[PARTS_SET] = 0;
    }

    final void set(byte parts, short at, byte[] from, short offset, short length) {
        Machine.checkRange(from, offset, length);
        boolean began = Machine.beginAtomic();
        try {
            Util.arrayCopy(from, offset, data, at, length);
            data[PARTS_SET] |= parts;
        } finally {
            Machine.endAtomic(began);
        }
    }

    /** Sets the {@code room} bytes before {@code end} to a number, with zeros in front. */
    final void setNumber(
            byte part, short end, short room, byte[] from, short offset, short length) {
        byte[] work = Machine.workspace(room);
        try {
            Bytes.align(from, offset, length, work, room, room);
            set(part, (short) (end - room), work, (short) 0, room);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    /** Copies out the {@code length} bytes before {@code end}. */
    final short get(byte part, short end, short length, byte[] to, short offset) {
        Require.key(has(part));
        Util.arrayCopy(data, (short) (end - length), to, offset, length);
        return length;
    }
}
