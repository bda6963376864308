package mote;

import javacard.framework.Applet;
import javacard.framework.CardRuntimeException;
import javacard.framework.Util;

/**
 * What the engine does for the library, which no package can name.
 *
 * <p>The library runs in its caller's context, so the firewall judges whatever it is given. Beyond
 * that it may use the runtime's own objects.
 */
public final class Machine {
    // The system's objects, in the order of the engine's list.
    public static final byte EXCHANGE = 1;
    public static final byte APDU_OBJECT = 3;
    public static final byte SECURITY_EXCEPTION = 10;
    public static final byte CARD_EXCEPTION = 11;
    public static final byte USER_EXCEPTION = 12;
    public static final byte CARD_RUNTIME_EXCEPTION = 13;
    public static final byte APDU_EXCEPTION = 14;
    public static final byte ISO_EXCEPTION = 15;
    public static final byte PIN_EXCEPTION = 16;
    public static final byte SYSTEM_EXCEPTION = 17;
    public static final byte TRANSACTION_EXCEPTION = 18;
    public static final byte CRYPTO_EXCEPTION = 19;

    public static final byte BOOLEANS = 0;
    public static final byte BYTES = 1;
    public static final byte SHORTS = 2;
    public static final byte INTS = 3;
    public static final byte REFERENCES = 4;

    private Machine() {}

    /** One that is always there, takes no flash, and cannot be stored. */
    public static native Object systemObject(byte which);

    /** The APDU's buffer. */
    public static native byte[] buffer();

    /** Throws the system's instance of a CardRuntimeException. */
    public static void raise(byte exception, short reason) {
        CardRuntimeException thrown = (CardRuntimeException) systemObject(exception);
        thrown.setReason(reason);
        throw thrown;
    }

    /** Throws what reading this range would. */
    public static void checkRange(byte[] array, short offset, short length) {
        Util.arrayCompare(array, offset, array, offset, length);
    }

    // Memory

    public static native Object makeTransient(byte element, short length, byte event);

    public static native byte lifetimeOf(Object object);

    /** In bytes, within the running app's quota. */
    public static native int available(boolean isTransient);

    public static native void requestDeletion();

    /**
     * Zeros, in the transient memory that no array has. It is the same array at each call, and
     * lasts until it is released or the command ends.
     */
    public static native byte[] workspace(short size);

    /** Wipes it. */
    public static native void releaseWorkspace();

    /** The one reference that the library keeps through a reset. */
    static native Object root();

    static native void setRoot(Object root);

    // Transactions

    public static native boolean isInTransaction();

    public static native void begin();

    public static native void commit();

    public static native void abort();

    /** In bytes. */
    public static native short commitCapacity(boolean isUnusedOnly);

    /** Makes the writes up to {@link #endAtomic} one change, in or out of a transaction. */
    public static boolean beginAtomic() {
        boolean begins = !isInTransaction();
        if (begins) {
            begin();
        }
        return begins;
    }

    public static void endAtomic(boolean began) {
        if (began) {
            commit();
        }
    }

    // Contexts

    /** The number of the running applet, or zero. */
    public static native byte applet();

    /** The same for the code that last called through the firewall. */
    public static native byte previousApplet();

    public static native boolean isSelectedContext();

    /** Selects the applet's context. With null it selects none, and clears what deselect does. */
    static native void select(Applet applet);

    /** Runs the rest of the calling method in the runtime's context. */
    static native void becomeRuntime();

    /** Keeps an exception for the firmware, with where it was thrown, and gives its reason. */
    static native short noteUncaught(Throwable thrown, boolean hasReason, boolean isStatus);

    // Units

    static native boolean isRunning(byte unit);

    static native short entryCount(byte unit);

    /** Puts an entry's parameters in the buffer, and gives their length: 0 for an initialiser. */
    static native byte loadParameters(byte unit, short entry);

    /** Gives a unit new static fields. */
    static native void makeStatics(byte unit);

    /** Notes that a unit has an applet, and so objects that matter. */
    static native void markInstalled(byte unit);

    /** Calls an entry as this applet, in its own context, which becomes the selected one. */
    static native void enter(byte unit, short entry, byte applet);

    // Cryptography

    /** A bounded piece of work on a transient array. */
    public static native short crypto(byte operation, short argument, byte[] work);

    /** Bits that are fit for keys, or CryptoException if the board has no source of those. */
    public static native short random();
}
