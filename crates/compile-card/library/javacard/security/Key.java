package javacard.security;

/** Any key. Only those that {@link KeyBuilder} and {@link KeyPair} make can be used. */
public interface Key {
    /** Whether every part has been set since the key was last cleared. */
    boolean isInitialized();

    void clearKey();

    /** One of {@link KeyBuilder}'s TYPE constants. */
    byte getType();

    /** The length that it was built with. */
    short getSize();
}
