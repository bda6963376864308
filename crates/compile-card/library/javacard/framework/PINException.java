package javacard.framework;

import mote.Machine;

/** A PIN or a limit that is out of range. */
public class PINException extends CardRuntimeException {
    public static final short ILLEGAL_VALUE = 1;
    public static final short ILLEGAL_STATE = 2;

    public PINException(short reason) {
        super(reason);
    }

    public static void throwIt(short reason) {
        Machine.raise(Machine.PIN_EXCEPTION, reason);
    }
}
