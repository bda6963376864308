package javacard.security;

/** A key that both sides hold. */
public interface SecretKey extends Key {}
