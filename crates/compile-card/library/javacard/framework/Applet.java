package javacard.framework;

import mote.Installer;
import mote.Session;

public abstract class Applet {
    protected Applet() {}

    /**
     * Each applet has its own, which makes an instance and registers it. The range holds the AID,
     * the control information and the applet's own data, each after a byte for its length.
     */
    public static void install(byte[] array, short offset, byte length) {
        ISOException.throwIt(ISO7816.SW_FUNC_NOT_SUPPORTED);
    }

    public abstract void process(APDU apdu);

    public boolean select() {
        return true;
    }

    public void deselect() {}

    public Shareable getShareableInterfaceObject(AID clientAID, byte parameter) {
        return null;
    }

    protected final void register() {
        Installer.register(this);
    }

    protected final void register(byte[] array, short offset, byte length) {
        Installer.register(this, array, offset, length);
    }

    protected final boolean selectingApplet() {
        return Session.isSelecting(this);
    }

    protected static boolean reSelectingApplet() {
        return Session.isReselecting();
    }
}
