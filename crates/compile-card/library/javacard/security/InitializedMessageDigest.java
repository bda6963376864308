package javacard.security;

/** A hash function that can finish what was begun elsewhere. */
public abstract class InitializedMessageDigest extends MessageDigest {
    protected InitializedMessageDigest() {}

    /** Takes the state after some whole blocks, and the big-endian count of their bytes. */
    public abstract void setInitialDigest(
            byte[] state, short offset, short length, byte[] count, short countAt, short countSize);
}
