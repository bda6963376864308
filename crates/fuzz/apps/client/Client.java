package client;

import javacard.framework.AID;
import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.JCSystem;
import javacard.framework.Shareable;
import javacard.framework.Util;
import vault.Teller;

/** Calls the vault, and tries to use what it is shown. */
public class Client extends Applet {
    private final byte[] own = {1, 2, 3, 4};
    private Teller teller;
    private Object shown;

    public static void install(byte[] parameters, short offset, byte length) {
        new Client().register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            AID aid = JCSystem.lookupAID(Teller.AID, (short) 0, (byte) Teller.AID.length);
            teller = (Teller) JCSystem.getAppletShareableInterfaceObject(aid, (byte) 0);
            return;
        }
        byte[] buffer = apdu.getBuffer();
        shown = teller.show((byte) (buffer[ISO7816.OFFSET_INS] & 3));
        apdu.setOutgoingAndSend((short) 0, Util.setShort(buffer, (short) 0, answer(buffer)));
    }

    private short answer(byte[] buffer) {
        switch (buffer[ISO7816.OFFSET_INS]) {
            case 0:
                return ((byte[]) shown)[0]++;
            case 1:
                return Util.arrayFillNonAtomic((byte[]) shown, (short) 0, (short) 1, (byte) 9);
            case 2:
                return shown instanceof Shareable ? teller.read(buffer) : 0;
            case 3:
                ((Object[]) shown)[0] = own;
                return 0;
            case 4:
                return Util.arrayCopy(own, (short) 0, (byte[]) shown, (short) 0, (short) 4);
            case 5:
                JCSystem.beginTransaction();
                teller.deposit((short) 100);
                JCSystem.abortTransaction();
                return teller.deposit((short) 1);
            case 6:
                ((Applet) shown).deselect();
                return 0;
            default:
                return teller.read(own);
        }
    }
}
