package javacard.security;

/** The half of a pair that anyone may know. */
public interface PublicKey extends Key {}
