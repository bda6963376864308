package mote.crypto;

import javacard.framework.Util;
import javacard.security.HMACKey;
import javacard.security.KeyBuilder;
import mote.Machine;

/** Its one part is a byte for its length, and then its bytes. */
final class HmacKey extends StoredKey implements HMACKey {
    static final short BYTES = START + 1;
    static final short LONGEST = 255;

    HmacKey(byte type, short size, byte memory) {
        super(type, size, memory, (short) (1 + room(size)));
    }

    /**
     * KeyBuilder's constants for HMAC count bytes, and all its others count bits. Applets give
     * both, so there is room for whichever was meant.
     */
    static short room(short size) {
        if (size <= KeyBuilder.LENGTH_HMAC_SHA_512_BLOCK_128) {
            return size;
        }
        short bytes = (short) ((size - 1 >> 3) + 1);
        return bytes < 64 ? 64 : Bytes.min(bytes, LONGEST);
    }

    public void setKey(byte[] key, short offset, short length) {
        Machine.checkRange(key, offset, length);
        Require.value(length > 0 && length <= room(size));
        // Zeros replace the end of a longer key.
        short changed = (short) (1 + (length > length() ? length : length()));
        byte[] work = Machine.workspace(changed);
        try {
            work[0] = (byte) length;
            Util.arrayCopy(key, offset, work, (short) 1, length);
            set(allParts(), START, work, (short) 0, changed);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    public byte getKey(byte[] key, short offset) {
        return (byte) get(allParts(), (short) (BYTES + length()), length(), key, offset);
    }

    short length() {
        return (short) (data[START] & 0xff);
    }
}
