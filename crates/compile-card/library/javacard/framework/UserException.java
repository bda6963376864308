package javacard.framework;

import mote.Machine;

/** A checked exception whose reasons are the applet's own. */
public class UserException extends CardException {
    public UserException() {
        this((short) 0);
    }

    public UserException(short reason) {
        super(reason);
    }

    public static void throwIt(short reason) throws UserException {
        UserException exception = (UserException) Machine.systemObject(Machine.USER_EXCEPTION);
        exception.setReason(reason);
        throw exception;
    }
}
