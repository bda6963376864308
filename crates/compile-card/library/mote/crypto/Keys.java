package mote.crypto;

import javacard.framework.JCSystem;
import javacard.security.Key;
import javacard.security.KeyBuilder;
import javacard.security.KeyPair;
import javacard.security.PrivateKey;
import javacard.security.PublicKey;
import mote.Machine;

/** What KeyBuilder and KeyPair do. */
public final class Keys {
    private static final byte NO_TYPE = 0;
    private static final byte PERSISTENT = JCSystem.MEMORY_TYPE_PERSISTENT;
    private static final byte LAST_MEMORY = JCSystem.MEMORY_TYPE_TRANSIENT_DESELECT;

    private Keys() {}

    public static Key build(byte type, short size, boolean isEncrypted) {
        for (byte kind = 1; kind <= KeyBuilder.ALG_TYPE_RSA_CRT_PRIVATE; kind++) {
            for (byte memory = PERSISTENT; memory <= LAST_MEMORY; memory++) {
                if (type != NO_TYPE && type == typeOf(kind, memory)) {
                    return build(kind, memory, size, isEncrypted);
                }
            }
        }
        Require.algorithm(false);
        return null;
    }

    public static Key build(byte kind, byte memory, short size, boolean isEncrypted) {
        return build(kind, memory, size, isEncrypted, null);
    }

    public static Key buildOnDomain(byte kind, byte memory, Key domain, boolean isEncrypted) {
        Require.algorithm(
                kind == KeyBuilder.ALG_TYPE_EC_FP_PUBLIC
                        || kind == KeyBuilder.ALG_TYPE_EC_FP_PRIVATE);
        Require.value(domain instanceof EcKey);
        return build(kind, memory, domain.getSize(), isEncrypted, (EcKey) domain);
    }

    private static Key build(
            byte kind, byte memory, short size, boolean isEncrypted, EcKey domain) {
        Require.algorithm(!isEncrypted && memory >= PERSISTENT && memory <= LAST_MEMORY);
        Require.algorithm(exists(kind, size));
        byte type = typeOf(kind, memory);
        switch (kind) {
            case KeyBuilder.ALG_TYPE_DES:
                return new BlockKey.Des(type, size, memory);
            case KeyBuilder.ALG_TYPE_AES:
                return new BlockKey.Aes(type, size, memory);
            case KeyBuilder.ALG_TYPE_HMAC:
                return new HmacKey(type, size, memory);
            case KeyBuilder.ALG_TYPE_RSA_PUBLIC:
                return new RsaPlainKey.Public(type, size, memory);
            case KeyBuilder.ALG_TYPE_RSA_PRIVATE:
                return new RsaPlainKey.Private(type, size, memory);
            case KeyBuilder.ALG_TYPE_RSA_CRT_PRIVATE:
                return new RsaCrtKey(type, size, memory);
            case KeyBuilder.ALG_TYPE_EC_FP_PUBLIC:
                return new EcPublicKey(type, size, memory, domain);
            case KeyBuilder.ALG_TYPE_EC_FP_PRIVATE:
                return new EcPrivateKey(type, size, memory, domain);
            default:
                return new EcKey(type, size, PERSISTENT, (short) 0, null);
        }
    }

    private static boolean exists(byte kind, short size) {
        switch (kind) {
            case KeyBuilder.ALG_TYPE_DES:
                return size == 64 || size == 128 || size == 192;
            case KeyBuilder.ALG_TYPE_AES:
                return size == 128 || size == 192 || size == 256;
            case KeyBuilder.ALG_TYPE_HMAC:
                return size > 0;
            case KeyBuilder.ALG_TYPE_RSA_PUBLIC:
            case KeyBuilder.ALG_TYPE_RSA_PRIVATE:
            case KeyBuilder.ALG_TYPE_RSA_CRT_PRIVATE:
                return size >= RsaKey.SHORTEST && size <= RsaKey.LONGEST && size % 32 == 0;
            case KeyBuilder.ALG_TYPE_EC_FP_PUBLIC:
            case KeyBuilder.ALG_TYPE_EC_FP_PRIVATE:
            case KeyBuilder.ALG_TYPE_EC_FP_PARAMETERS:
                return size == 256 || size == 384;
            default:
                return false;
        }
    }

    private static byte typeOf(byte kind, byte memory) {
        switch (kind) {
            case KeyBuilder.ALG_TYPE_DES:
                return choose(memory, KeyBuilder.TYPE_DES, KeyBuilder.TYPE_DES_TRANSIENT_RESET);
            case KeyBuilder.ALG_TYPE_AES:
                return choose(memory, KeyBuilder.TYPE_AES, KeyBuilder.TYPE_AES_TRANSIENT_RESET);
            case KeyBuilder.ALG_TYPE_HMAC:
                return choose(memory, KeyBuilder.TYPE_HMAC, KeyBuilder.TYPE_HMAC_TRANSIENT_RESET);
            case KeyBuilder.ALG_TYPE_RSA_PUBLIC:
                return KeyBuilder.TYPE_RSA_PUBLIC;
            case KeyBuilder.ALG_TYPE_RSA_PRIVATE:
                return choose(memory, KeyBuilder.TYPE_RSA_PRIVATE,
                        KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_RESET);
            case KeyBuilder.ALG_TYPE_RSA_CRT_PRIVATE:
                return choose(memory, KeyBuilder.TYPE_RSA_CRT_PRIVATE,
                        KeyBuilder.TYPE_RSA_CRT_PRIVATE_TRANSIENT_RESET);
            case KeyBuilder.ALG_TYPE_EC_FP_PUBLIC:
                return KeyBuilder.TYPE_EC_FP_PUBLIC;
            case KeyBuilder.ALG_TYPE_EC_FP_PRIVATE:
                return choose(memory, KeyBuilder.TYPE_EC_FP_PRIVATE,
                        KeyBuilder.TYPE_EC_FP_PRIVATE_TRANSIENT_RESET);
            default:
                return NO_TYPE;
        }
    }

    /** The type that is cleared on deselection always follows the one that is cleared on reset. */
    private static byte choose(byte memory, byte persistent, byte clearedOnReset) {
        if (memory == PERSISTENT) {
            return persistent;
        }
        return (byte) (clearedOnReset + memory - JCSystem.MEMORY_TYPE_TRANSIENT_RESET);
    }

    public static PrivateKey buildPrivate(byte algorithm, short size) {
        byte kind = KeyBuilder.ALG_TYPE_EC_FP_PRIVATE;
        if (algorithm == KeyPair.ALG_RSA) {
            kind = KeyBuilder.ALG_TYPE_RSA_PRIVATE;
        } else if (algorithm == KeyPair.ALG_RSA_CRT) {
            kind = KeyBuilder.ALG_TYPE_RSA_CRT_PRIVATE;
        } else {
            Require.algorithm(algorithm == KeyPair.ALG_EC_FP);
        }
        return (PrivateKey) build(kind, PERSISTENT, size, false);
    }

    public static PublicKey buildPublic(byte algorithm, short size) {
        byte kind = algorithm == KeyPair.ALG_EC_FP
                ? KeyBuilder.ALG_TYPE_EC_FP_PUBLIC
                : KeyBuilder.ALG_TYPE_RSA_PUBLIC;
        return (PublicKey) build(kind, PERSISTENT, size, false);
    }

    public static void checkPair(PublicKey open, PrivateKey secret) {
        boolean isRsa = open instanceof RsaKey && secret instanceof RsaKey;
        Require.value(isRsa || open instanceof EcKey && secret instanceof EcKey);
        Require.value(open.getSize() == secret.getSize());
    }

    public static void generate(PublicKey open, PrivateKey secret) {
        try {
            if (open instanceof RsaKey) {
                generate((RsaPlainKey.Public) open, (RsaKey) secret);
            } else {
                generate((EcPublicKey) open, (EcPrivateKey) secret);
            }
        } finally {
            Machine.releaseWorkspace();
        }
    }

    private static void generate(RsaPlainKey.Public open, RsaKey secret) {
        byte[] work = open.generate();
        boolean began = Machine.beginAtomic();
        try {
            // If the flash fills up on the way, the keys are not left whole but unrelated.
            secret.invalidate();
            open.adopt(work);
            secret.adopt(work);
        } finally {
            Machine.endAtomic(began);
        }
    }

    private static void generate(EcPublicKey open, EcPrivateKey secret) {
        EcKey domain = open.hasParameters() ? (EcKey) open : secret;
        byte[] work = domain.open();
        domain.run(Native.CURVE_GENERATE, work);
        boolean began = Machine.beginAtomic();
        try {
            open.invalidate();
            secret.copyDomainParametersFrom(domain);
            secret.adopt(work);
            open.copyDomainParametersFrom(domain);
            open.adopt(work);
        } finally {
            Machine.endAtomic(began);
        }
    }
}
