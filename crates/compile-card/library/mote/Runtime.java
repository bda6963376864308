package mote;

import javacard.framework.CardRuntimeException;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;

/** Where the engine enters the library, in the runtime's own context. */
public final class Runtime {
    static final byte ANY_UNIT = -1;
    /** In place of a command's length. */
    private static final short START = -1;

    private Runtime() {}

    /** Starts a unit and gives a status word, or gives the length of the answer to a command. */
    public static short run(byte unit, short length) {
        return length == START ? Installer.start(unit) : Session.answer(unit, length);
    }

    /** Notes an exception that an applet did not catch. */
    static short statusOf(Throwable thrown) {
        boolean isStatus = thrown instanceof ISOException;
        boolean hasReason = thrown instanceof CardRuntimeException;
        short reason = Machine.noteUncaught(thrown, hasReason, isStatus);
        return isStatus ? reason : ISO7816.SW_UNKNOWN;
    }

    /** Aborts any transaction that an applet has left open, and says whether there was one. */
    static boolean abortLeftOver() {
        boolean isOpen = Machine.isInTransaction();
        if (isOpen) {
            Machine.abort();
        }
        return isOpen;
    }
}
