package java.lang;

public class NullPointerException extends RuntimeException {
    public NullPointerException() {}
}
