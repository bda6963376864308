package javacard.framework;

/**
 * Work on arrays of bytes. A range that is not wholly inside its array changes nothing. Those that
 * write give the offset after the last byte written.
 */
public class Util {
    private Util() {}

    /** It is atomic, and part of any transaction. The ranges may overlap. */
    public static final native short arrayCopy(
            byte[] src, short srcOff, byte[] dest, short destOff, short length);

    /** It is no part of any transaction, and a power cut may leave it half done. */
    public static final native short arrayCopyNonAtomic(
            byte[] src, short srcOff, byte[] dest, short destOff, short length);

    public static final native short arrayFill(
            byte[] array, short offset, short length, byte value);

    public static final native short arrayFillNonAtomic(
            byte[] array, short offset, short length, byte value);

    /** Gives -1, 0 or 1, taking bytes as unsigned. It reads all, wherever they differ. */
    public static final native byte arrayCompare(
            byte[] src, short srcOff, byte[] dest, short destOff, short length);

    public static final native short getShort(byte[] array, short offset);

    public static final native short setShort(byte[] array, short offset, short value);

    public static final short makeShort(byte high, byte low) {
        return (short) (high << 8 | low & 0xff);
    }
}
