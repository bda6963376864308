package javacard.framework;

import mote.Machine;

/** Its reason is the status word that the command gets, if nothing catches it. */
public class ISOException extends CardRuntimeException {
    public ISOException(short reason) {
        super(reason);
    }

    public static void throwIt(short reason) {
        Machine.raise(Machine.ISO_EXCEPTION, reason);
    }
}
