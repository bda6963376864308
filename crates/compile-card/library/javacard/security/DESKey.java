package javacard.security;

/** One, two or three DES keys of 8 bytes each. Parity is ignored. */
public interface DESKey extends SecretKey {
    void setKey(byte[] key, short offset);

    /** Returns the length in bytes. */
    byte getKey(byte[] key, short offset);
}
