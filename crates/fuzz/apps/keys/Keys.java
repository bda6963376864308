package keys;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.JCSystem;
import javacard.security.AESKey;
import javacard.security.Checksum;
import javacard.security.DESKey;
import javacard.security.HMACKey;
import javacard.security.Key;
import javacard.security.KeyBuilder;
import javacard.security.MessageDigest;
import javacard.security.RSAPublicKey;
import javacard.security.RandomData;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/** Uses the quicker algorithms of each family. */
public class Keys extends Applet {
    private static final short DATA = ISO7816.OFFSET_CDATA;
    private static final short BLOCK = 16;
    private static final short MODULUS = 64;

    private final byte[] work = JCSystem.makeTransientByteArray(MODULUS, JCSystem.CLEAR_ON_RESET);

    public static void install(byte[] parameters, short offset, byte length) {
        new Keys().register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        apdu.setIncomingAndReceive();
        apdu.setOutgoingAndSend((short) 0, answer(apdu.getBuffer()));
    }

    private short answer(byte[] buffer) {
        switch (buffer[ISO7816.OFFSET_INS]) {
            case 0:
                return MessageDigest.getInstance(MessageDigest.ALG_SHA_256, false)
                        .doFinal(buffer, DATA, BLOCK, buffer, DATA);
            case 1:
                return Checksum.getInstance(Checksum.ALG_ISO3309_CRC32, false)
                        .doFinal(buffer, DATA, BLOCK, buffer, DATA);
            case 2:
                return RandomData.getInstance(RandomData.ALG_KEYGENERATION)
                        .nextBytes(work, (short) 0, MODULUS);
            case 3:
                return encrypt(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, aes(), buffer);
            case 4:
                return sign(Signature.ALG_AES_CMAC_128, aes(), buffer);
            case 5:
                DESKey des = (DESKey) KeyBuilder.buildKey(
                        KeyBuilder.TYPE_DES, KeyBuilder.LENGTH_DES3_2KEY, false);
                des.setKey(work, (short) 0);
                return encrypt(Cipher.ALG_DES_CBC_ISO9797_M2, des, buffer);
            case 6:
                HMACKey hmac = (HMACKey) KeyBuilder.buildKey(
                        KeyBuilder.TYPE_HMAC, (short) 128, false);
                hmac.setKey(work, (short) 0, BLOCK);
                return sign(Signature.ALG_HMAC_SHA1, hmac, buffer);
            default:
                RSAPublicKey rsa = (RSAPublicKey) KeyBuilder.buildKey(
                        KeyBuilder.TYPE_RSA_PUBLIC, KeyBuilder.LENGTH_RSA_512, false);
                work[0] = work[MODULUS - 1] = -1;
                rsa.setModulus(work, (short) 0, MODULUS);
                rsa.setExponent(work, (short) 0, (short) 1);
                return encrypt(Cipher.ALG_RSA_PKCS1, rsa, buffer);
        }
    }

    private Key aes() {
        AESKey key = (AESKey) KeyBuilder.buildKey(
                KeyBuilder.TYPE_AES_TRANSIENT_RESET, KeyBuilder.LENGTH_AES_128, false);
        key.setKey(work, (short) 0);
        return key;
    }

    private static short encrypt(byte algorithm, Key key, byte[] buffer) {
        Cipher cipher = Cipher.getInstance(algorithm, false);
        cipher.init(key, Cipher.MODE_ENCRYPT);
        return cipher.doFinal(buffer, DATA, BLOCK, buffer, (short) 0);
    }

    private static short sign(byte algorithm, Key key, byte[] buffer) {
        Signature signature = Signature.getInstance(algorithm, false);
        signature.init(key, Signature.MODE_SIGN);
        return signature.sign(buffer, DATA, BLOCK, buffer, (short) 0);
    }
}
