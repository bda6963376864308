package mote.crypto;

import javacard.security.MessageDigest;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/** Each ALG constant of Cipher and Signature, as a digest, a cipher and a padding in one short. */
final class Names {
    private static final short DIGEST = 1 << 10;
    private static final short CIPHER = 1 << 5;
    private static final short UNKNOWN = -1;

    private static final short SHA = MessageDigest.ALG_SHA * DIGEST;
    private static final short SHA_224 = MessageDigest.ALG_SHA_224 * DIGEST;
    private static final short SHA_256 = MessageDigest.ALG_SHA_256 * DIGEST;
    private static final short SHA_384 = MessageDigest.ALG_SHA_384 * DIGEST;
    private static final short SHA_512 = MessageDigest.ALG_SHA_512 * DIGEST;

    private Names() {}

    static byte digest(short parts) {
        return (byte) (parts >> 10);
    }

    static byte cipher(short parts) {
        return (byte) (parts >> 5 & 31);
    }

    static byte padding(short parts) {
        return (byte) (parts & 31);
    }

    static byte ofCipher(byte cipher, byte padding) {
        if (cipher == BlockCipher.AES_CTR) {
            return Cipher.ALG_AES_CTR;
        }
        byte algorithm = Cipher.ALG_AES_ECB_PKCS5;
        while (algorithm > 0 && cipherParts(algorithm) != (short) (cipher * CIPHER + padding)) {
            algorithm--;
        }
        return algorithm;
    }

    static byte ofSignature(byte digest, byte cipher, byte padding) {
        short parts = (short) (digest * DIGEST + cipher * CIPHER + padding);
        byte algorithm = Signature.ALG_AES_CMAC_128;
        while (algorithm > 0 && signatureParts(algorithm) != parts) {
            algorithm--;
        }
        return algorithm;
    }

    static short cipherParts(byte algorithm) {
        switch (algorithm) {
            case Cipher.ALG_DES_CBC_NOPAD:
                return Cipher.CIPHER_DES_CBC * CIPHER + Cipher.PAD_NOPAD;
            case Cipher.ALG_DES_CBC_ISO9797_M1:
                return Cipher.CIPHER_DES_CBC * CIPHER + Cipher.PAD_ISO9797_M1;
            case Cipher.ALG_DES_CBC_ISO9797_M2:
                return Cipher.CIPHER_DES_CBC * CIPHER + Cipher.PAD_ISO9797_M2;
            case Cipher.ALG_DES_CBC_PKCS5:
                return Cipher.CIPHER_DES_CBC * CIPHER + Cipher.PAD_PKCS5;
            case Cipher.ALG_DES_ECB_NOPAD:
                return Cipher.CIPHER_DES_ECB * CIPHER + Cipher.PAD_NOPAD;
            case Cipher.ALG_DES_ECB_ISO9797_M1:
                return Cipher.CIPHER_DES_ECB * CIPHER + Cipher.PAD_ISO9797_M1;
            case Cipher.ALG_DES_ECB_ISO9797_M2:
                return Cipher.CIPHER_DES_ECB * CIPHER + Cipher.PAD_ISO9797_M2;
            case Cipher.ALG_DES_ECB_PKCS5:
                return Cipher.CIPHER_DES_ECB * CIPHER + Cipher.PAD_PKCS5;
            case Cipher.ALG_AES_BLOCK_128_CBC_NOPAD:
                return Cipher.CIPHER_AES_CBC * CIPHER + Cipher.PAD_NOPAD;
            case Cipher.ALG_AES_CBC_ISO9797_M1:
                return Cipher.CIPHER_AES_CBC * CIPHER + Cipher.PAD_ISO9797_M1;
            case Cipher.ALG_AES_CBC_ISO9797_M2:
                return Cipher.CIPHER_AES_CBC * CIPHER + Cipher.PAD_ISO9797_M2;
            case Cipher.ALG_AES_CBC_PKCS5:
                return Cipher.CIPHER_AES_CBC * CIPHER + Cipher.PAD_PKCS5;
            case Cipher.ALG_AES_BLOCK_128_ECB_NOPAD:
                return Cipher.CIPHER_AES_ECB * CIPHER + Cipher.PAD_NOPAD;
            case Cipher.ALG_AES_ECB_ISO9797_M1:
                return Cipher.CIPHER_AES_ECB * CIPHER + Cipher.PAD_ISO9797_M1;
            case Cipher.ALG_AES_ECB_ISO9797_M2:
                return Cipher.CIPHER_AES_ECB * CIPHER + Cipher.PAD_ISO9797_M2;
            case Cipher.ALG_AES_ECB_PKCS5:
                return Cipher.CIPHER_AES_ECB * CIPHER + Cipher.PAD_PKCS5;
            case Cipher.ALG_RSA_NOPAD:
                return Cipher.CIPHER_RSA * CIPHER + Cipher.PAD_NOPAD;
            case Cipher.ALG_RSA_PKCS1:
                return Cipher.CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Cipher.ALG_RSA_PKCS1_OAEP:
                return Cipher.CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_OAEP;
            default:
                return UNKNOWN;
        }
    }

    static short signatureParts(byte algorithm) {
        switch (algorithm) {
            case Signature.ALG_DES_MAC4_NOPAD:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_NOPAD;
            case Signature.ALG_DES_MAC4_ISO9797_M1:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_ISO9797_M1;
            case Signature.ALG_DES_MAC4_ISO9797_M2:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_ISO9797_M2;
            case Signature.ALG_DES_MAC4_PKCS5:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_PKCS5;
            case Signature.ALG_DES_MAC4_ISO9797_1_M1_ALG3:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_ISO9797_1_M1_ALG3;
            case Signature.ALG_DES_MAC4_ISO9797_1_M2_ALG3:
                return Signature.SIG_CIPHER_DES_MAC4 * CIPHER + Cipher.PAD_ISO9797_1_M2_ALG3;
            case Signature.ALG_DES_MAC8_NOPAD:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_NOPAD;
            case Signature.ALG_DES_MAC8_ISO9797_M1:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_ISO9797_M1;
            case Signature.ALG_DES_MAC8_ISO9797_M2:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_ISO9797_M2;
            case Signature.ALG_DES_MAC8_PKCS5:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_PKCS5;
            case Signature.ALG_DES_MAC8_ISO9797_1_M1_ALG3:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_ISO9797_1_M1_ALG3;
            case Signature.ALG_DES_MAC8_ISO9797_1_M2_ALG3:
                return Signature.SIG_CIPHER_DES_MAC8 * CIPHER + Cipher.PAD_ISO9797_1_M2_ALG3;
            case Signature.ALG_AES_MAC_128_NOPAD:
                return Signature.SIG_CIPHER_AES_MAC128 * CIPHER + Cipher.PAD_NOPAD;
            case Signature.ALG_AES_CMAC_128:
                return Signature.SIG_CIPHER_AES_CMAC128 * CIPHER + Cipher.PAD_ISO9797_M2;
            case Signature.ALG_HMAC_SHA1:
                return SHA + Signature.SIG_CIPHER_HMAC * CIPHER;
            case Signature.ALG_HMAC_SHA_256:
                return SHA_256 + Signature.SIG_CIPHER_HMAC * CIPHER;
            case Signature.ALG_HMAC_SHA_384:
                return SHA_384 + Signature.SIG_CIPHER_HMAC * CIPHER;
            case Signature.ALG_HMAC_SHA_512:
                return SHA_512 + Signature.SIG_CIPHER_HMAC * CIPHER;
            case Signature.ALG_ECDSA_SHA:
                return SHA + Signature.SIG_CIPHER_ECDSA * CIPHER;
            case Signature.ALG_ECDSA_SHA_224:
                return SHA_224 + Signature.SIG_CIPHER_ECDSA * CIPHER;
            case Signature.ALG_ECDSA_SHA_256:
                return SHA_256 + Signature.SIG_CIPHER_ECDSA * CIPHER;
            case Signature.ALG_ECDSA_SHA_384:
                return SHA_384 + Signature.SIG_CIPHER_ECDSA * CIPHER;
            case Signature.ALG_ECDSA_SHA_512:
                return SHA_512 + Signature.SIG_CIPHER_ECDSA * CIPHER;
            case Signature.ALG_RSA_SHA_PKCS1:
                return SHA + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Signature.ALG_RSA_SHA_224_PKCS1:
                return SHA_224 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Signature.ALG_RSA_SHA_256_PKCS1:
                return SHA_256 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Signature.ALG_RSA_SHA_384_PKCS1:
                return SHA_384 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Signature.ALG_RSA_SHA_512_PKCS1:
                return SHA_512 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1;
            case Signature.ALG_RSA_SHA_PKCS1_PSS:
                return SHA + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_PSS;
            case Signature.ALG_RSA_SHA_224_PKCS1_PSS:
                return SHA_224 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_PSS;
            case Signature.ALG_RSA_SHA_256_PKCS1_PSS:
                return SHA_256 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_PSS;
            case Signature.ALG_RSA_SHA_384_PKCS1_PSS:
                return SHA_384 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_PSS;
            case Signature.ALG_RSA_SHA_512_PKCS1_PSS:
                return SHA_512 + Signature.SIG_CIPHER_RSA * CIPHER + Cipher.PAD_PKCS1_PSS;
            default:
                return UNKNOWN;
        }
    }
}
