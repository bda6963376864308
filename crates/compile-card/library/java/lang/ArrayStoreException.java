package java.lang;

public class ArrayStoreException extends RuntimeException {
    public ArrayStoreException() {}
}
