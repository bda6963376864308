package mote.crypto;

import javacard.framework.Util;
import javacard.security.Key;
import javacard.security.PublicKey;

/** RSA with no padding, PKCS #1 v1.5's or OAEP. Either kind of key may encrypt. */
final class RsaCipher extends BaseCipher {
    private static final short HELD = 2;

    /** A count, and the bytes that update was given. Few applets call it, so it makes this. */
    private byte[] parts;

    RsaCipher(byte padding) {
        super(CIPHER_RSA, padding);
    }

    boolean accepts(Key key) {
        return key instanceof RsaKey;
    }

    void restart() {
        if (parts != null) {
            Bytes.wipe(parts);
        }
    }

    private short held() {
        return parts == null ? 0 : Util.getShort(parts, (short) 0);
    }

    short take(byte[] in, short offset, short length, byte[] out, short outAt) {
        short room = ((RsaKey) key).length();
        short held = held();
        Require.use(length <= (short) (room - held));
        if (length > 0) {
            if (parts == null || parts.length < (short) (HELD + room)) {
                parts = Bytes.makeState((short) (HELD + room));
            }
            Util.arrayCopy(in, offset, parts, (short) (HELD + held), length);
            Util.setShort(parts, (short) 0, (short) (held + length));
        }
        return 0;
    }

    short finish(byte[] in, short offset, short length, byte[] out, short outAt) {
        RsaKey key = (RsaKey) this.key;
        short size = key.length();
        short held = held();
        Require.use(length <= (short) (size - held));
        byte[] work = key.open();
        short at = key.valueAt();
        short end = (short) work.length;
        Util.arrayCopy(in, offset, work, (short) (end - length), length);
        length += held;
        if (held > 0) {
            Util.arrayCopy(parts, HELD, work, (short) (end - length), held);
        }

        byte digest = Oaep.digestOf(padding);
        byte type = encrypts == key instanceof PublicKey ? Pkcs1.ENCRYPTED : Pkcs1.SIGNED;
        if (!encrypts || padding == PAD_NOPAD) {
            Require.use(length == size);
        } else if (padding == PAD_PKCS1) {
            Pkcs1.pad(type, work, at, size, length);
        } else {
            Oaep.pad(digest, work, at, size, length);
        }
        Require.use(key.apply(work));
        if (encrypts || padding == PAD_NOPAD) {
            length = size;
        } else if (padding == PAD_PKCS1) {
            length = Pkcs1.unpad(type, work, at, size);
        } else {
            length = Oaep.unpad(digest, work, at, size);
        }
        Util.arrayCopy(work, (short) (end - length), out, outAt, length);
        return length;
    }
}
