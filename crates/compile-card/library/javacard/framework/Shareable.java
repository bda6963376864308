package javacard.framework;

/** The methods of an interface that extends this one may be called through the firewall. */
public interface Shareable {}
