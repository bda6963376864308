package javacard.framework;

import mote.Machine;

/** An unchecked exception with a reason. */
public class CardRuntimeException extends RuntimeException {
    private short reason;

    public CardRuntimeException(short reason) {
        this.reason = reason;
    }

    public short getReason() {
        return reason;
    }

    public void setReason(short reason) {
        this.reason = reason;
    }

    /** Throws the runtime's own instance, which takes no memory and cannot be stored. */
    public static void throwIt(short reason) {
        Machine.raise(Machine.CARD_RUNTIME_EXCEPTION, reason);
    }
}
