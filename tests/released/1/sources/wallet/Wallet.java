package wallet;

import javacard.framework.*;
import javacard.security.*;
import javacardx.crypto.Cipher;

/** Keeps one of each kind of object that the library leaves in flash. */
public class Wallet extends Applet {
    private static final byte COUNT = 1, VERIFY = 2, ENCRYPT = 3, SIGN = 4, TRIES = 5;
    private static final byte[] SECRET = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    private static short count;

    private final OwnerPIN pin = new OwnerPIN((byte) 3, (byte) 8);
    private final Cipher cipher = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_ECB_NOPAD, false);
    private final AESKey key =
            (AESKey) KeyBuilder.buildKey(KeyBuilder.TYPE_AES, KeyBuilder.LENGTH_AES_128, false);
    private final KeyPair[] pairs = {
        new KeyPair(KeyPair.ALG_EC_FP, KeyBuilder.LENGTH_EC_FP_256),
        new KeyPair(KeyPair.ALG_RSA_CRT, KeyBuilder.LENGTH_RSA_1024),
    };
    private final Signature[] signatures = {
        Signature.getInstance(Signature.ALG_ECDSA_SHA_256, false),
        Signature.getInstance(Signature.ALG_RSA_SHA_PKCS1, false),
    };
    private final byte[] scratch = JCSystem.makeTransientByteArray((short) 128, JCSystem.CLEAR_ON_DESELECT);
    private final Object[] signed = new Object[2];

    private Wallet(byte[] parameters, short data) {
        pin.update(parameters, (short) (data + 1), parameters[data]);
        key.setKey(SECRET, (short) 0);
        cipher.init(key, Cipher.MODE_ENCRYPT);
        for (short index = 0; index < pairs.length; index++) {
            pairs[index].genKeyPair();
            byte[] copy = new byte[sign(index)];
            Util.arrayCopy(scratch, (short) 0, copy, (short) 0, (short) copy.length);
            signed[index] = copy;
        }
    }

    public static void install(byte[] parameters, short offset, byte length) {
        new Wallet(parameters, (short) (offset + parameters[offset] + 2)).register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        short length = apdu.setIncomingAndReceive();
        short data = ISO7816.OFFSET_CDATA;
        switch (buffer[ISO7816.OFFSET_INS]) {
            case COUNT -> length = Util.setShort(buffer, (short) 0, ++count);
            case VERIFY -> length = answer(buffer, pin.check(buffer, data, (byte) length));
            case ENCRYPT -> length = cipher.doFinal(buffer, data, length, buffer, (short) 0);
            case SIGN -> length = answer(buffer, isSameKey(buffer[ISO7816.OFFSET_P1]));
            case TRIES -> length = Util.setShort(buffer, (short) 0, pin.getTriesRemaining());
            default -> ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
        }
        apdu.setOutgoingAndSend((short) 0, length);
    }

    /** Whether the pair verifies both a new signature and the one from when it was made. */
    private boolean isSameKey(short index) {
        byte[] old = (byte[]) signed[index];
        return verifies(index, scratch, sign(index)) && verifies(index, old, (short) old.length);
    }

    private short sign(short index) {
        signatures[index].init(pairs[index].getPrivate(), Signature.MODE_SIGN);
        return signatures[index].sign(SECRET, (short) 0, (short) 16, scratch, (short) 0);
    }

    private boolean verifies(short index, byte[] signature, short length) {
        signatures[index].init(pairs[index].getPublic(), Signature.MODE_VERIFY);
        return signatures[index].verify(SECRET, (short) 0, (short) 16, signature, (short) 0, length);
    }

    private static short answer(byte[] buffer, boolean isTrue) {
        buffer[0] = (byte) (isTrue ? 1 : 0);
        return 1;
    }
}
