package mote.crypto;

import javacard.security.CryptoException;
import javacard.security.Key;

/** Each throws a CryptoException unless its condition holds. */
final class Require {
    private Require() {}

    static void value(boolean holds) {
        that(holds, CryptoException.ILLEGAL_VALUE);
    }

    static void key(boolean holds) {
        that(holds, CryptoException.UNINITIALIZED_KEY);
    }

    static void algorithm(boolean holds) {
        that(holds, CryptoException.NO_SUCH_ALGORITHM);
    }

    static void init(boolean holds) {
        that(holds, CryptoException.INVALID_INIT);
    }

    static void use(boolean holds) {
        that(holds, CryptoException.ILLEGAL_USE);
    }

    /** The key that init was given, if it was called, is still whole. */
    static void ready(Key key) {
        init(key != null);
        key(key.isInitialized());
    }

    private static void that(boolean holds, short reason) {
        if (!holds) {
            CryptoException.throwIt(reason);
        }
    }
}
