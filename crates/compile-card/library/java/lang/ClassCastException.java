package java.lang;

public class ClassCastException extends RuntimeException {
    public ClassCastException() {}
}
