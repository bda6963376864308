package javacard.security;

/** An AES key of 16, 24 or 32 bytes. */
public interface AESKey extends SecretKey {
    void setKey(byte[] key, short offset);

    /** Returns the length in bytes. */
    byte getKey(byte[] key, short offset);
}
