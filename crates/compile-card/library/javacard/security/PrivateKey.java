package javacard.security;

/** The half of a pair that its owner keeps. */
public interface PrivateKey extends Key {}
