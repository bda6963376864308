package mote.crypto;

import javacard.framework.Util;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;

/** A modulus, and then an exponent. */
abstract class RsaPlainKey extends RsaKey {
    private static final byte MODULUS = 1;
    static final byte EXPONENT = 2;

    static final class Public extends RsaPlainKey implements RSAPublicKey {
        /** FIPS 186 allows no more. */
        private static final short EXPONENT_ROOM = 32;
        private static final short GENERATED_EXPONENT_ROOM = 4;

        Public(byte type, short size, byte memory) {
            super(type, size, memory, EXPONENT_ROOM);
        }

        public short getExponent(byte[] buffer, short offset) {
            short zeros = Bytes.leadingZeros(data, exponentAt(), EXPONENT_ROOM);
            short length = (short) (EXPONENT_ROOM - zeros);
            return get(EXPONENT, (short) data.length, length, buffer, offset);
        }

        boolean apply(byte[] work) {
            return apply(Native.RSA_PUBLIC, work);
        }

        /** Leaves a new pair in the workspace, with this key's exponent or else 65537. */
        byte[] generate() {
            byte[] work = open();
            short room = GENERATED_EXPONENT_ROOM;
            if (has(EXPONENT)) {
                Bytes.align(data, exponentAt(), EXPONENT_ROOM, work, room, room);
            } else {
                work[1] = work[3] = 1;
            }
            Require.value(Native.run(Native.RSA_GENERATE, size, work));
            return work;
        }

        void adopt(byte[] work) {
            short room = GENERATED_EXPONENT_ROOM;
            adoptModulus(work);
            set(EXPONENT, (short) (data.length - room), work, (short) 0, room);
        }
    }

    static final class Private extends RsaPlainKey implements RSAPrivateKey {
        Private(byte type, short size, byte memory) {
            super(type, size, memory, (short) (size >> 3));
        }

        public short getExponent(byte[] buffer, short offset) {
            return get(EXPONENT, (short) data.length, length(), buffer, offset);
        }

        boolean apply(byte[] work) {
            return apply(Native.RSA_PRIVATE, work);
        }

        void adopt(byte[] work) {
            adoptModulus(work);
            set(EXPONENT, exponentAt(), work, (short) (after((short) 10) - length()), length());
        }
    }

    RsaPlainKey(byte type, short size, byte memory, short exponentRoom) {
        super(type, size, memory, (short) ((size >> 3) + exponentRoom));
    }

    final byte allParts() {
        return MODULUS | EXPONENT;
    }

    public final void setModulus(byte[] buffer, short offset, short length) {
        setNumber(MODULUS, exponentAt(), length(), buffer, offset, length);
    }

    public final short getModulus(byte[] buffer, short offset) {
        return get(MODULUS, exponentAt(), length(), buffer, offset);
    }

    public final void setExponent(byte[] buffer, short offset, short length) {
        setNumber(EXPONENT, (short) data.length, exponentRoom(), buffer, offset, length);
    }

    final short exponentAt() {
        return (short) (START + length());
    }

    private short exponentRoom() {
        return (short) (data.length - exponentAt());
    }

    final boolean apply(byte operation, byte[] work) {
        short room = exponentRoom();
        Util.arrayCopy(data, START, work, (short) (after((short) 2) - length()), length());
        Util.arrayCopy(data, exponentAt(), work, (short) (after((short) 4) - room), room);
        return Native.run(operation, size, work);
    }

    final short missingBits() {
        return leadingZeroBits(data, START);
    }

    final void adoptModulus(byte[] work) {
        set(MODULUS, START, work, valueAt(), length());
    }
}
