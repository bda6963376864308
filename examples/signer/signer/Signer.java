package signer;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;
import javacard.security.ECPublicKey;
import javacard.security.KeyBuilder;
import javacard.security.KeyPair;
import javacard.security.Signature;

/** Signs with a P-256 key that never leaves the card, for whoever knows the PIN. */
public class Signer extends Applet {
    private static final byte INS_VERIFY = 0x20;
    private static final byte INS_CHANGE_PIN = 0x24;
    private static final byte INS_SIGN = 0x2A;
    private static final byte INS_PUBLIC_KEY = 0x47;
    private static final byte INS_COUNT = (byte) 0xCA;

    /** Its low four bits are the tries that are left. */
    private static final short SW_WRONG_PIN = 0x63C0;

    private static final byte TRIES = 3;
    private static final byte LONGEST_PIN = 16;

    private final OwnerPIN pin = new OwnerPIN(TRIES, LONGEST_PIN);
    private final KeyPair keys = new KeyPair(KeyPair.ALG_EC_FP, KeyBuilder.LENGTH_EC_FP_256);
    private final Signature signature = Signature.getInstance(Signature.ALG_ECDSA_SHA_256, false);
    private short signed;

    private Signer(byte[] firstPin, short offset, byte length) {
        pin.update(firstPin, offset, length);
        keys.genKeyPair();
        signature.init(keys.getPrivate(), Signature.MODE_SIGN);
    }

    public static void install(byte[] parameters, short offset, byte length) {
        short control = (short) (offset + 1 + parameters[offset]);
        short data = (short) (control + 1 + parameters[control]);
        new Signer(parameters, (short) (data + 1), parameters[data]).register();
    }

    @Override
    public void deselect() {
        pin.reset();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        short length = apdu.setIncomingAndReceive();
        apdu.setOutgoingAndSend((short) 0, answer(buffer, length));
    }

    /** Gives the length of the response, which it leaves at the start of the buffer. */
    private short answer(byte[] buffer, short length) {
        switch (buffer[ISO7816.OFFSET_INS]) {
            case INS_VERIFY:
                if (!pin.check(buffer, ISO7816.OFFSET_CDATA, pinLength(length))) {
                    ISOException.throwIt((short) (SW_WRONG_PIN | pin.getTriesRemaining()));
                }
                return 0;
            case INS_CHANGE_PIN:
                requirePin();
                pin.update(buffer, ISO7816.OFFSET_CDATA, pinLength(length));
                return 0;
            case INS_SIGN:
                requirePin();
                signed++;
                return signature.sign(buffer, ISO7816.OFFSET_CDATA, length, buffer, (short) 0);
            case INS_PUBLIC_KEY:
                return ((ECPublicKey) keys.getPublic()).getW(buffer, (short) 0);
            case INS_COUNT:
                return Util.setShort(buffer, (short) 0, signed);
            default:
                ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
                return 0;
        }
    }

    private static byte pinLength(short length) {
        if (length == 0 || length > LONGEST_PIN) {
            ISOException.throwIt(ISO7816.SW_WRONG_LENGTH);
        }
        return (byte) length;
    }

    private void requirePin() {
        if (!pin.isValidated()) {
            ISOException.throwIt(ISO7816.SW_SECURITY_STATUS_NOT_SATISFIED);
        }
    }
}
