package java.lang;

/** The firewall refused an access. */
public class SecurityException extends RuntimeException {
    public SecurityException() {}
}
