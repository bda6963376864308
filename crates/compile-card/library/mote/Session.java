package mote;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.TransactionException;
import javacardx.apdu.ExtendedLength;

/** Which applet is selected, and where each command goes. A reset leaves none selected. */
public final class Session {
    private static final byte SELECT_BY_NAME = 4;
    /** The bits of a SELECT's P2 that may not be set. The others say what it is to answer with. */
    private static final short UNKNOWN_SELECT_OPTIONS = 0xE3;

    private static final byte INS_MANAGE_CHANNEL = 0x70;
    /** The bits of an interindustry class that are zero on the basic channel. */
    private static final byte CHANNEL_BITS = 0x43;

    private static Instance selected;
    private static boolean isSelecting, isReselecting;

    private Session() {}

    public static boolean isSelected(Instance instance) {
        return instance != null && instance == selected;
    }

    public static boolean isSelecting(Applet applet) {
        return isSelecting && selected.applet == applet;
    }

    public static boolean isReselecting() {
        return isReselecting;
    }

    /** Gives the length of the response. The command is for one unit's applets, or for any. */
    static short answer(byte unit, short length) {
        short status = ISO7816.SW_NO_ERROR;
        boolean isStray = false;
        try {
            Exchange.parse(length);
            requireBasicChannel();
            Instance named = null;
            if (isSelectByName()) {
                named = Instance.select(unit, Exchange.dataOffset, Exchange.incoming);
                isStray = named == null;
            }
            if (named != null) {
                select(named);
            } else if (unit != Runtime.ANY_UNIT && (selected == null || selected.unit != unit)) {
                select(Instance.firstOf(unit));
                isSelecting = false;
            }
            status = process();
        } catch (Throwable thrown) {
            status = Runtime.statusOf(thrown);
            if (!(thrown instanceof ISOException)) {
                Exchange.sent = 0;
            }
        }
        Runtime.abortLeftOver();
        isSelecting = isReselecting = false;
        // An applet may have files with names, so it is asked. If it makes nothing of the command,
        // clients that probe for other applets expect this one status.
        if (isStray && isIncomprehension(status)) {
            status = ISO7816.SW_FILE_NOT_FOUND;
        }
        return Exchange.close(status);
    }

    private static boolean isIncomprehension(short status) {
        switch (status) {
            case ISO7816.SW_APPLET_SELECT_FAILED:
            case ISO7816.SW_CLA_NOT_SUPPORTED:
            case ISO7816.SW_INS_NOT_SUPPORTED:
            case ISO7816.SW_FUNC_NOT_SUPPORTED:
            case ISO7816.SW_INCORRECT_P1P2:
            case ISO7816.SW_WRONG_P1P2:
            case ISO7816.SW_WRONG_LENGTH:
                return true;
            default:
                return false;
        }
    }

    private static void requireBasicChannel() {
        boolean isManageChannel = Exchange.bytes()[ISO7816.OFFSET_INS] == INS_MANAGE_CHANNEL;
        if (Exchange.cla >= 0 && (isManageChannel || (Exchange.cla & CHANNEL_BITS) != 0)) {
            ISOException.throwIt(ISO7816.SW_LOGICAL_CHANNEL_NOT_SUPPORTED);
        }
    }

    private static boolean isSelectByName() {
        byte[] command = Exchange.bytes();
        return Exchange.cla == ISO7816.CLA_ISO7816
                && command[ISO7816.OFFSET_INS] == ISO7816.INS_SELECT
                && command[ISO7816.OFFSET_P1] == SELECT_BY_NAME
                && (command[ISO7816.OFFSET_P2] & UNKNOWN_SELECT_OPTIONS) == 0;
    }

    private static void select(Instance instance) {
        isReselecting = isSelected(instance);
        deselect();
        if (instance == null) {
            return;
        }
        selected = instance;
        isSelecting = true;
        Machine.select(instance.applet);
        boolean agrees = false;
        try {
            agrees = instance.applet.select();
        } catch (Throwable thrown) {
            Runtime.statusOf(thrown);
        }
        if (Runtime.abortLeftOver() || !agrees) {
            forget();
        }
    }

    static void deselect() {
        if (selected != null) {
            try {
                selected.applet.deselect();
            } catch (Throwable thrown) {
                // It is only noted, since an applet cannot refuse to be deselected.
                Runtime.statusOf(thrown);
            }
            Runtime.abortLeftOver();
        }
        forget();
    }

    private static void forget() {
        selected = null;
        isSelecting = false;
        Machine.select(null);
    }

    private static short process() {
        if (selected == null) {
            return ISO7816.SW_APPLET_SELECT_FAILED;
        }
        Applet applet = selected.applet;
        Exchange.open(applet instanceof ExtendedLength);
        applet.process((APDU) Machine.systemObject(Machine.APDU_OBJECT));
        if (Machine.isInTransaction()) {
            TransactionException.throwIt(TransactionException.IN_PROGRESS);
        }
        return ISO7816.SW_NO_ERROR;
    }
}
