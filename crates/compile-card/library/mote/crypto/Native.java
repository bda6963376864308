package mote.crypto;

import mote.Machine;

/** The way to the firmware's arithmetic, whose crate gives each operation's layout. */
final class Native {
    static final byte DIGEST_BLOCK = 1;
    static final byte DIGEST_FINISH = 2;
    static final byte DIGEST_INFO = 3;
    static final byte AES_ENCRYPT = 4;
    static final byte AES_DECRYPT = 5;
    static final byte DES_ENCRYPT = 6;
    static final byte DES_DECRYPT = 7;
    static final byte CURVE_PARAMETERS = 8;
    static final byte CURVE_CHECK = 9;
    static final byte CURVE_GENERATE = 10;
    static final byte CURVE_MULTIPLY = 11;
    static final byte CURVE_SIGN = 12;
    static final byte CURVE_VERIFY = 13;
    static final byte RSA_PUBLIC = 14;
    static final byte RSA_PRIVATE = 15;
    static final byte RSA_CRT = 16;
    static final byte RSA_MODULUS = 17;
    static final byte RSA_GENERATE = 18;

    private static final short DONE = 0;
    private static final short MORE = 1;
    private static final short UNSUPPORTED = -1;
    private static final short INVALID = -2;

    private Native() {}

    /** Runs an operation to its end. It is false if the operands were invalid. */
    static boolean run(byte operation, short argument, byte[] work) {
        short result;
        do {
            result = Machine.crypto(operation, argument, work);
        } while (result == MORE);
        Require.algorithm(result != UNSUPPORTED);
        Require.use(result == DONE || result == INVALID);
        return result == DONE;
    }
}
