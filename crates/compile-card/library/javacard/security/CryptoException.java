package javacard.security;

import javacard.framework.CardRuntimeException;
import mote.Machine;

/** A key or an algorithm was used wrongly, or is not there. */
public class CryptoException extends CardRuntimeException {
    public static final short ILLEGAL_VALUE = 1;
    public static final short UNINITIALIZED_KEY = 2;
    public static final short NO_SUCH_ALGORITHM = 3;
    public static final short INVALID_INIT = 4;
    public static final short ILLEGAL_USE = 5;

    public CryptoException(short reason) {
        super(reason);
    }

    /** Throws the runtime's own instance. */
    public static void throwIt(short reason) {
        Machine.raise(Machine.CRYPTO_EXCEPTION, reason);
    }
}
