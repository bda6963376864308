package vault;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.OwnerPIN;
import javacard.security.ECPublicKey;
import javacard.security.KeyBuilder;
import javacard.security.KeyPair;
import javacard.security.MessageDigest;
import javacard.security.Signature;
import javacardx.crypto.Cipher;
import javacardx.framework.util.intx.JCint;

/**
 * Holds the door's PIN, and signs a record of each try with a key that never leaves the card. It
 * signs only what it has written itself, so no caller can have a false record signed.
 */
public class Vault extends Applet {
    private static final byte INS_ATTEMPT = 0x20;
    private static final byte INS_SET_PIN = 0x2C;
    private static final byte INS_PUBLIC_KEY = 0x47;

    private static final byte GRANTED = 1;
    private static final byte DENIED = 2;
    private static final byte PIN_SET = 3;
    private static final byte PIN_NOT_SET = 4;

    // A response is the command's P1, a record, and that record's signature.
    private static final short RECORD = 1;
    private static final short RECORD_LENGTH = 6;
    private static final short SIGNATURE = RECORD + RECORD_LENGTH;

    private static final byte TRIES = 3;
    private static final byte SHORTEST_PIN = 4;
    private static final byte LONGEST_PIN = 12;
    private static final byte CODE_LENGTH = 8;

    private final OwnerPIN pin = new OwnerPIN(TRIES, LONGEST_PIN);
    private final OwnerPIN ownersCode = new OwnerPIN(TRIES, CODE_LENGTH);
    private final KeyPair keys = new KeyPair(KeyPair.ALG_EC_FP, KeyBuilder.LENGTH_EC_FP_256);
    private final Signature signature = Signature.getInstance(
            MessageDigest.ALG_SHA_256, Signature.SIG_CIPHER_ECDSA_PLAIN, Cipher.PAD_NULL, false);
    /** It rises before anything is checked, so a try that is cut short still leaves a gap. */
    private int records;

    private Vault(byte[] secrets, short offset, byte length) {
        ownersCode.update(secrets, offset, CODE_LENGTH);
        pin.update(secrets, (short) (offset + CODE_LENGTH), pinLength(length));
        keys.genKeyPair();
        signature.init(keys.getPrivate(), Signature.MODE_SIGN);
    }

    public static void install(byte[] parameters, short offset, byte length) {
        short control = (short) (offset + 1 + parameters[offset]);
        short data = (short) (control + 1 + parameters[control]);
        new Vault(parameters, (short) (data + 1), parameters[data]).register();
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
            case INS_ATTEMPT:
                return attempt(buffer, length);
            case INS_SET_PIN:
                return setPin(buffer, pinLength(length));
            case INS_PUBLIC_KEY:
                return ((ECPublicKey) keys.getPublic()).getW(buffer, (short) 0);
            default:
                ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
                return 0;
        }
    }

    private short attempt(byte[] buffer, short length) {
        if (length > Byte.MAX_VALUE) {
            ISOException.throwIt(ISO7816.SW_WRONG_LENGTH);
        }
        records++;
        boolean isRight = pin.check(buffer, ISO7816.OFFSET_CDATA, (byte) length);
        return signRecord(buffer, isRight ? GRANTED : DENIED, pin);
    }

    /** The data is the owner's code and then the new PIN. This also ends a lock-out. */
    private short setPin(byte[] buffer, byte pinLength) {
        records++;
        boolean isOwner = ownersCode.check(buffer, ISO7816.OFFSET_CDATA, CODE_LENGTH);
        if (isOwner) {
            pin.update(buffer, (short) (ISO7816.OFFSET_CDATA + CODE_LENGTH), pinLength);
        }
        return signRecord(buffer, isOwner ? PIN_SET : PIN_NOT_SET, ownersCode);
    }

    private short signRecord(byte[] buffer, byte event, OwnerPIN tried) {
        buffer[0] = buffer[ISO7816.OFFSET_P1];
        short next = JCint.setInt(buffer, RECORD, records);
        buffer[next++] = event;
        buffer[next] = tried.getTriesRemaining();
        short length = signature.sign(buffer, RECORD, RECORD_LENGTH, buffer, SIGNATURE);
        return (short) (SIGNATURE + length);
    }

    /** Takes the length of the owner's code and a PIN together. */
    private static byte pinLength(short length) {
        if (length < CODE_LENGTH + SHORTEST_PIN || length > CODE_LENGTH + LONGEST_PIN) {
            ISOException.throwIt(ISO7816.SW_WRONG_LENGTH);
        }
        return (byte) (length - CODE_LENGTH);
    }
}
