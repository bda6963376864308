package javacard.framework;

import mote.Machine;

/** A transaction that is too large, or out of turn. */
public class TransactionException extends CardRuntimeException {
    public static final short IN_PROGRESS = 1;
    public static final short NOT_IN_PROGRESS = 2;
    public static final short BUFFER_FULL = 3;
    public static final short INTERNAL_FAILURE = 4;
    public static final short ILLEGAL_USE = 5;

    public TransactionException(short reason) {
        super(reason);
    }

    public static void throwIt(short reason) {
        Machine.raise(Machine.TRANSACTION_EXCEPTION, reason);
    }
}
