import javacard.framework.*;
import javacard.security.*;
import javacardx.apdu.ExtendedLength;
import javacardx.crypto.Cipher;

/**
 * Makes one call of the cryptographic API for each command. The data are four numbers, and then bytes
 * for the start of an array in RAM. The numbers are mostly an input's offset and length, an output's
 * offset, and one more. P1 chooses a key, and P2 sends the output to an array in flash.
 */
public class Remote extends Applet implements ExtendedLength {
    private final byte[] ram = JCSystem.makeTransientByteArray((short) 2400, JCSystem.CLEAR_ON_RESET);
    private final byte[] flash = new byte[2400];
    private final Key[] keys = new Key[3];
    private KeyPair pair;
    private MessageDigest digest;
    private Cipher cipher;
    private Signature signature;
    private KeyAgreement agreement;
    private RandomData random;
    private Checksum checksum;

    public static void install(byte[] parameters, short offset, byte length) {
        new Remote().register();
    }

    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        byte instruction = buffer[ISO7816.OFFSET_INS];
        byte slot = buffer[ISO7816.OFFSET_P1];
        byte[] out = buffer[ISO7816.OFFSET_P2] == 0 ? ram : flash;
        short count = (short) (apdu.setIncomingAndReceive() - 8);
        short at = apdu.getOffsetCdata();
        short a = Util.getShort(buffer, at);
        short b = Util.getShort(buffer, (short) (at + 2));
        short c = Util.getShort(buffer, (short) (at + 4));
        short d = Util.getShort(buffer, (short) (at + 6));
        short end = Util.arrayCopy(buffer, (short) (at + 8), ram, (short) 0, count);
        while ((count = apdu.receiveBytes((short) 0)) > 0) {
            end = Util.arrayCopy(buffer, (short) 0, ram, end, count);
        }
        try {
            count = call(instruction, slot, a, b, out, c, d);
        } catch (CryptoException e) {
            ISOException.throwIt((short) (0x9100 | e.getReason()));
        } catch (ArrayIndexOutOfBoundsException e) {
            ISOException.throwIt((short) 0x9200);
        } catch (SystemException e) {
            ISOException.throwIt((short) (0x9300 | e.getReason()));
        }
        if (count > 0) {
            apdu.setOutgoing();
            apdu.setOutgoingLength(count);
            apdu.sendBytesLong(out, c, count);
        }
    }

    private short call(byte instruction, byte slot, short a, short b, byte[] out, short c, short d) {
        Key key = keys[slot];
        switch (instruction) {
            case 0:
                keys[slot] = KeyBuilder.buildKey((byte) a, b, c != 0);
                break;
            case 1:
                keys[slot] = KeyBuilder.buildKey((byte) a, (byte) c, b, false);
                break;
            case 2:
                keys[slot] = KeyBuilder.buildKeyWithSharedDomain((byte) a, (byte) c, keys[b], false);
                break;
            case 3:
                keys[slot] = new Stranger();
                break;
            case 4:
                pair = new KeyPair((byte) a, b);
                keys[0] = pair.getPrivate();
                keys[1] = pair.getPublic();
                break;
            case 5:
                pair = new KeyPair((PublicKey) keys[1], (PrivateKey) keys[0]);
                break;
            case 6:
                pair.genKeyPair();
                break;
            case 7:
                set(key, d, a, b);
                break;
            case 8:
                return get(key, d, out, c);
            case 9:
                key.clearKey();
                break;
            case 10:
                return describe(c, (short) (key.isInitialized() ? 1 : 0), key.getType(), key.getSize(), d);
            case 11:
                digest = MessageDigest.getInstance((byte) a, false);
                break;
            case 12:
                ((InitializedMessageDigest) digest).setInitialDigest(ram, a, b, ram, c, d);
                break;
            case 13:
                digest.update(ram, a, b);
                break;
            case 14:
                return digest.doFinal(ram, a, b, out, c);
            case 15:
                digest.reset();
                break;
            case 16:
                cipher = Cipher.getInstance((byte) a, false);
                break;
            case 17:
                cipher = Cipher.getInstance((byte) a, (byte) b, false);
                break;
            case 18:
                return describe(c, cipher.getAlgorithm(), d, cipher.getCipherAlgorithm(),
                        cipher.getPaddingAlgorithm());
            case 19:
                cipher.init(key, (byte) d);
                break;
            case 20:
                cipher.init(key, (byte) d, ram, a, b);
                break;
            case 21:
                return cipher.update(ram, a, b, out, c);
            case 22:
                return cipher.doFinal(ram, a, b, out, c);
            case 23:
                signature = Signature.getInstance((byte) a, false);
                break;
            case 24:
                signature = Signature.getInstance((byte) a, (byte) b, (byte) c, false);
                break;
            case 25:
                return describe(c, signature.getAlgorithm(), signature.getMessageDigestAlgorithm(),
                        signature.getCipherAlgorithm(), signature.getPaddingAlgorithm());
            case 26:
                signature.init(key, (byte) d);
                break;
            case 27:
                signature.init(key, (byte) d, ram, a, b);
                break;
            case 28:
                signature.update(ram, a, b);
                break;
            case 29:
                return signature.sign(ram, a, b, out, c);
            case 30:
                return signature.signPreComputedHash(ram, a, b, out, c);
            case 31:
                return answer(signature.verify(ram, a, b, ram, c, d), c);
            case 32:
                return answer(signature.verifyPreComputedHash(ram, a, b, ram, c, d), c);
            case 33:
                agreement = KeyAgreement.getInstance((byte) a, false);
                break;
            case 34:
                agreement.init((PrivateKey) key);
                break;
            case 35:
                return agreement.generateSecret(ram, a, b, out, c);
            case 36:
                random = RandomData.getInstance((byte) a);
                break;
            case 37:
                return (short) (random.nextBytes(out, c, d) - c);
            case 38:
                checksum = Checksum.getInstance((byte) a, false);
                break;
            case 39:
                checksum.init(ram, a, b);
                break;
            case 40:
                checksum.update(ram, a, b);
                break;
            case 41:
                return checksum.doFinal(ram, a, b, out, c);
            default:
                ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
        }
        return 0;
    }

    private short describe(short at, short first, short second, short third, short fourth) {
        at = Util.setShort(ram, Util.setShort(ram, at, first), second);
        Util.setShort(ram, Util.setShort(ram, at, third), fourth);
        return 8;
    }

    private short answer(boolean isTrue, short at) {
        ram[at] = (byte) (isTrue ? 1 : 0);
        return 1;
    }

    private void set(Key key, short part, short at, short length) {
        switch (part) {
            case 0: ((AESKey) key).setKey(ram, at); break;
            case 1: ((DESKey) key).setKey(ram, at); break;
            case 2: ((HMACKey) key).setKey(ram, at, length); break;
            case 3: ((RSAPublicKey) key).setModulus(ram, at, length); break;
            case 4: ((RSAPublicKey) key).setExponent(ram, at, length); break;
            case 5: ((RSAPrivateKey) key).setModulus(ram, at, length); break;
            case 6: ((RSAPrivateKey) key).setExponent(ram, at, length); break;
            case 7: ((RSAPrivateCrtKey) key).setP(ram, at, length); break;
            case 8: ((RSAPrivateCrtKey) key).setQ(ram, at, length); break;
            case 9: ((RSAPrivateCrtKey) key).setDP1(ram, at, length); break;
            case 10: ((RSAPrivateCrtKey) key).setDQ1(ram, at, length); break;
            case 11: ((RSAPrivateCrtKey) key).setPQ(ram, at, length); break;
            case 12: ((ECKey) key).setFieldFP(ram, at, length); break;
            case 13: ((ECKey) key).setA(ram, at, length); break;
            case 14: ((ECKey) key).setB(ram, at, length); break;
            case 15: ((ECKey) key).setG(ram, at, length); break;
            case 16: ((ECKey) key).setR(ram, at, length); break;
            case 17: ((ECPublicKey) key).setW(ram, at, length); break;
            case 18: ((ECPrivateKey) key).setS(ram, at, length); break;
        }
    }

    private short get(Key key, short part, byte[] out, short at) {
        switch (part) {
            case 0: return ((AESKey) key).getKey(out, at);
            case 1: return ((DESKey) key).getKey(out, at);
            case 2: return ((HMACKey) key).getKey(out, at);
            case 3: return ((RSAPublicKey) key).getModulus(out, at);
            case 4: return ((RSAPublicKey) key).getExponent(out, at);
            case 5: return ((RSAPrivateKey) key).getModulus(out, at);
            case 6: return ((RSAPrivateKey) key).getExponent(out, at);
            case 7: return ((RSAPrivateCrtKey) key).getP(out, at);
            case 8: return ((RSAPrivateCrtKey) key).getQ(out, at);
            case 9: return ((RSAPrivateCrtKey) key).getDP1(out, at);
            case 10: return ((RSAPrivateCrtKey) key).getDQ1(out, at);
            case 11: return ((RSAPrivateCrtKey) key).getPQ(out, at);
            case 12: return ((ECKey) key).getField(out, at);
            case 13: return ((ECKey) key).getA(out, at);
            case 14: return ((ECKey) key).getB(out, at);
            case 15: return ((ECKey) key).getG(out, at);
            case 16: return ((ECKey) key).getR(out, at);
            case 17: return ((ECPublicKey) key).getW(out, at);
            case 18: return ((ECPrivateKey) key).getS(out, at);
            default: return 0;
        }
    }

    /** A key that the library did not make. */
    private static final class Stranger implements AESKey {
        public boolean isInitialized() { return true; }
        public void clearKey() {}
        public byte getType() { return KeyBuilder.TYPE_AES; }
        public short getSize() { return KeyBuilder.LENGTH_AES_128; }
        public void setKey(byte[] key, short offset) {}
        public byte getKey(byte[] key, short offset) { return 16; }
    }
}
