package mote.crypto;

import javacard.framework.Util;
import javacard.security.ECKey;
import javacard.security.KeyBuilder;
import mote.Machine;

/**
 * A key's curve. Applets give its parameters one by one, and each is recognised as it comes, so
 * only a bit is stored for it. An instance of this class itself has no other part.
 */
class EcKey extends StoredKey implements ECKey {
    private static final byte P_256 = 0;
    private static final byte SECP256K1 = 1;
    private static final byte P_384 = 2;
    /** Some parameters are one curve's, and some another's. */
    private static final byte MIXED = -1;

    // The places in the workspace, each of the key's length.
    static final byte SECRET = 0;
    static final byte X = 1;
    static final byte HASH = 3;
    static final byte R = 4;
    static final byte S = 5;
    private static final byte PLACES = 6;

    // The places of a curve's parameters. The base point takes two.
    private static final byte FIELD = 0;
    private static final byte A = 1;
    private static final byte B = 2;
    private static final byte BASE = 3;
    private static final byte ORDER = 5;
    private static final byte ALL = 1 << FIELD | 1 << A | 1 << B | 1 << BASE | 1 << ORDER;
    private static final byte GIVEN = 0x40;

    /** A point starts with this, and goes on with both its coordinates. */
    static final byte UNCOMPRESSED = 4;

    /** Whose parameters these are: usually its own. */
    private final EcKey domain;
    /** A bit for each that is secp256k1's, and GIVEN once any has been set. */
    private byte parameters;

    EcKey(byte type, short size, byte memory, short room, EcKey shared) {
        super(type, size, memory, room);
        domain = shared == null ? this : shared.domain;
    }

    byte allParts() {
        return (byte) (data.length > START ? 1 : 0);
    }

    public final boolean isInitialized() {
        return super.isInitialized() && curve() != MIXED;
    }

    /** Of a coordinate, in bytes. */
    final short length() {
        return (short) (size >> 3);
    }

    final short at(byte place) {
        return (short) (place * length());
    }

    /** The workspace, still empty. */
    final byte[] open() {
        return Machine.workspace(at(PLACES));
    }

    /** It is false if the operands are invalid. */
    final boolean run(byte operation, byte[] work) {
        Require.value(curve() != MIXED);
        return Native.run(operation, curve(), work);
    }

    /** Puts a point in its places, if it has the right form. */
    final void loadPoint(byte[] point, short offset, short length, byte[] work) {
        Machine.checkRange(point, offset, length);
        Require.value(length == (short) (1 + 2 * length()) && point[offset] == UNCOMPRESSED);
        Util.arrayCopy(point, ++offset, work, at(X), --length);
    }

    /** The curve may yet be set, so any of this size will do. */
    final boolean isOnAnyCurve(byte[] work) {
        return Native.run(Native.CURVE_CHECK, curve(false), work)
                || Native.run(Native.CURVE_CHECK, curve(true), work);
    }

    final boolean hasParameters() {
        return domain.parameters != 0;
    }

    private byte curve() {
        byte koblitz = (byte) (domain.parameters & ALL);
        return koblitz == 0 || koblitz == ALL ? curve(koblitz != 0) : MIXED;
    }

    private byte curve(boolean isKoblitz) {
        if (size == KeyBuilder.LENGTH_EC_FP_384) {
            return P_384;
        }
        return isKoblitz ? SECP256K1 : P_256;
    }

    public final void setFieldFP(byte[] buffer, short offset, short length) {
        setPart(FIELD, buffer, offset, length);
    }

    public final void setFieldF2M(short e) {
        Require.algorithm(false);
    }

    public final void setFieldF2M(short e1, short e2, short e3) {
        Require.algorithm(false);
    }

    public final short getField(byte[] buffer, short offset) {
        return getPart(FIELD, buffer, offset);
    }

    public final void setA(byte[] buffer, short offset, short length) {
        setPart(A, buffer, offset, length);
    }

    public final short getA(byte[] buffer, short offset) {
        return getPart(A, buffer, offset);
    }

    public final void setB(byte[] buffer, short offset, short length) {
        setPart(B, buffer, offset, length);
    }

    public final short getB(byte[] buffer, short offset) {
        return getPart(B, buffer, offset);
    }

    public final void setG(byte[] buffer, short offset, short length) {
        setPart(BASE, buffer, offset, length);
    }

    public final short getG(byte[] buffer, short offset) {
        return getPart(BASE, buffer, offset);
    }

    public final void setR(byte[] buffer, short offset, short length) {
        setPart(ORDER, buffer, offset, length);
    }

    public final short getR(byte[] buffer, short offset) {
        return getPart(ORDER, buffer, offset);
    }

    public final void setK(short cofactor) {
        Require.value(cofactor == 1);
    }

    public final short getK() {
        return 1;
    }

    public final void copyDomainParametersFrom(ECKey other) {
        Require.value(other instanceof EcKey && ((EcKey) other).size == size);
        domain.parameters = ((EcKey) other).domain.parameters;
    }

    private void setPart(byte place, byte[] buffer, short offset, short length) {
        short room = partLength(place);
        short given = at(PLACES);
        byte[] work = Machine.workspace((short) (given + room));
        try {
            Bytes.align(buffer, offset, length, work, (short) work.length, room);
            byte others = (byte) (domain.parameters & ~(1 << place) | GIVEN);
            if (Util.arrayCompare(work, fetch(place, false, work), work, given, room) == 0) {
                domain.parameters = others;
            } else {
                short expected = fetch(place, true, work);
                Require.value(Util.arrayCompare(work, expected, work, given, room) == 0);
                domain.parameters = (byte) (others | 1 << place);
            }
        } finally {
            Machine.releaseWorkspace();
        }
    }

    private short getPart(byte place, byte[] buffer, short offset) {
        byte[] work = open();
        try {
            short at = fetch(place, (domain.parameters & 1 << place) != 0, work);
            Util.arrayCopy(work, at, buffer, offset, partLength(place));
            return partLength(place);
        } finally {
            Machine.releaseWorkspace();
        }
    }

    private short partLength(byte place) {
        return place == BASE ? (short) (1 + 2 * length()) : length();
    }

    /** Puts a parameter in the workspace, as applets write it, and says where. */
    private short fetch(byte place, boolean isKoblitz, byte[] work) {
        Native.run(Native.CURVE_PARAMETERS, curve(isKoblitz), work);
        short at = at(place);
        if (place == BASE) {
            work[--at] = UNCOMPRESSED;
        }
        return at;
    }
}
