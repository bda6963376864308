package javacardx.apdu;

/** Only an applet that implements this is given commands with extended lengths. */
public interface ExtendedLength {}
