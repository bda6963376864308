package javacard.framework;

import mote.Machine;

/** A checked exception with a reason. */
public class CardException extends Exception {
    private short reason;

    public CardException(short reason) {
        this.reason = reason;
    }

    public short getReason() {
        return reason;
    }

    public void setReason(short reason) {
        this.reason = reason;
    }

    /** Throws the runtime's own instance, which takes no memory and cannot be stored. */
    public static void throwIt(short reason) throws CardException {
        CardException exception = (CardException) Machine.systemObject(Machine.CARD_EXCEPTION);
        exception.reason = reason;
        throw exception;
    }
}
