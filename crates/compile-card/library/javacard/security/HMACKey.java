package javacard.security;

/** An HMAC key, of any length that fits the room it was built with. */
public interface HMACKey extends SecretKey {
    void setKey(byte[] key, short offset, short length);

    /** Returns the length in bytes. */
    byte getKey(byte[] key, short offset);
}
