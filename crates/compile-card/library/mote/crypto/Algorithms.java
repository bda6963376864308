package mote.crypto;

import javacard.security.Checksum;
import javacard.security.InitializedMessageDigest;
import javacard.security.KeyAgreement;
import javacard.security.MessageDigest;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/** What each getInstance does. Nothing is allocated for an algorithm that is refused. */
public final class Algorithms {
    private Algorithms() {}

    public static InitializedMessageDigest digest(byte algorithm) {
        Require.algorithm(Sha.length(algorithm) != 0);
        return new Digest(algorithm);
    }

    public static Cipher cipher(byte algorithm) {
        if (algorithm == Cipher.ALG_AES_CTR) {
            return new BlockCipher(BlockCipher.AES_CTR, Cipher.PAD_NOPAD);
        }
        short parts = Names.cipherParts(algorithm);
        return cipher(Names.cipher(parts), Names.padding(parts));
    }

    public static Cipher cipher(byte cipher, byte padding) {
        if (cipher == Cipher.CIPHER_RSA) {
            boolean isOaep = Oaep.digestOf(padding) != MessageDigest.ALG_NULL;
            Require.algorithm(isOaep || padding == Cipher.PAD_NOPAD || padding == Cipher.PAD_PKCS1);
            return new RsaCipher(padding);
        }
        Require.algorithm(cipher >= Cipher.CIPHER_AES_CBC && cipher <= Cipher.CIPHER_DES_ECB);
        Require.algorithm(Blocks.suits(padding));
        return new BlockCipher(cipher, padding);
    }

    public static Signature signature(byte algorithm) {
        short parts = Names.signatureParts(algorithm);
        return signature(Names.digest(parts), Names.cipher(parts), Names.padding(parts));
    }

    public static Signature signature(byte digest, byte cipher, byte padding) {
        boolean hashes = digest != MessageDigest.ALG_NULL;
        boolean isUnpadded = padding == Cipher.PAD_NULL || padding == Cipher.PAD_NOPAD;
        Require.algorithm(!hashes || Sha.length(digest) != 0);
        switch (cipher) {
            case Signature.SIG_CIPHER_DES_MAC4:
            case Signature.SIG_CIPHER_DES_MAC8:
                boolean isKnown = Blocks.suits(padding) || BlockMac.isAlgorithm3(padding);
                Require.algorithm(!hashes && isKnown);
                return new BlockMac(cipher, padding);
            case Signature.SIG_CIPHER_AES_MAC128:
                Require.algorithm(!hashes && Blocks.suits(padding));
                return new BlockMac(cipher, padding);
            case Signature.SIG_CIPHER_AES_CMAC128:
                Require.algorithm(!hashes && (isUnpadded || padding == Cipher.PAD_ISO9797_M2));
                return new BlockMac(cipher, Cipher.PAD_ISO9797_M2);
            case Signature.SIG_CIPHER_HMAC:
                Require.algorithm(hashes && isUnpadded);
                return new Hmac(digest);
            case Signature.SIG_CIPHER_ECDSA:
            case Signature.SIG_CIPHER_ECDSA_PLAIN:
                Require.algorithm(isUnpadded);
                return new Ecdsa(digest, cipher);
            default:
                Require.algorithm(cipher == Signature.SIG_CIPHER_RSA);
                if (padding == Cipher.PAD_PKCS1) {
                    return new Pkcs1Signature(digest);
                }
                Require.algorithm(hashes && padding == Cipher.PAD_PKCS1_PSS);
                return new PssSignature(digest);
        }
    }

    public static KeyAgreement agreement(byte algorithm) {
        Require.algorithm(
                algorithm >= KeyAgreement.ALG_EC_SVDP_DH
                        && algorithm <= KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY
                        && algorithm != KeyAgreement.ALG_EC_PACE_GM);
        return new Ecdh(algorithm);
    }

    public static Checksum checksum(byte algorithm) {
        boolean isWide = algorithm == Checksum.ALG_ISO3309_CRC32;
        Require.algorithm(isWide || algorithm == Checksum.ALG_ISO3309_CRC16);
        return new Crc(isWide);
    }
}
