package hello;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.Util;

// Try: mote card run . --apdu 00A4040005F000000001 --apdu 80010000 --apdu 80010000
public class Hello extends Applet {
    private static final byte INS_COUNT = 0x01;

    // Fields are in flash, so this outlasts any loss of power.
    private short count;

    public static void install(byte[] parameters, short offset, byte length) {
        new Hello().register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        if (buffer[ISO7816.OFFSET_INS] != INS_COUNT) {
            ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
        }
        count++;
        apdu.setOutgoingAndSend((short) 0, Util.setShort(buffer, (short) 0, count));
    }
}
