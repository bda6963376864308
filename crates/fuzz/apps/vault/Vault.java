package vault;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.JCSystem;
import javacard.framework.Shareable;
import javacard.framework.Util;

/** Answers with its secret, its count of all commands, and that of this session's. */
public class Vault extends Applet implements Teller {
    private static byte commands;

    private final byte[] secret = {'s', 'e', 'c', 'r', 'e', 't'};
    private final byte[] session =
            JCSystem.makeTransientByteArray((short) 1, JCSystem.CLEAR_ON_RESET);
    private final Object[] shelves = {secret, session, this};
    private short balance;

    public static void install(byte[] parameters, short offset, byte length) {
        new Vault().register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        short end = (short) secret.length;
        Util.arrayCopy((byte[]) shelves[0], (short) 0, buffer, (short) 0, end);
        buffer[end++] = ++commands;
        buffer[end++] = ++session[0];
        apdu.setOutgoingAndSend((short) 0, end);
    }

    @Override
    public Shareable getShareableInterfaceObject(javacard.framework.AID client, byte parameter) {
        return this;
    }

    @Override
    public short deposit(short amount) {
        return balance += amount;
    }

    @Override
    public short read(byte[] bytes) {
        return bytes[0];
    }

    @Override
    public Object show(byte which) {
        return which < shelves.length ? shelves[which] : shelves;
    }
}
