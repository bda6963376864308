package javacard.security;

/** A modulus and a private exponent, big-endian. A getter returns the length that it wrote. */
public interface RSAPrivateKey extends PrivateKey {
    void setModulus(byte[] buffer, short offset, short length);

    short getModulus(byte[] buffer, short offset);

    void setExponent(byte[] buffer, short offset, short length);

    short getExponent(byte[] buffer, short offset);
}
