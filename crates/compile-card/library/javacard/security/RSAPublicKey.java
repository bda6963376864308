package javacard.security;

/** A modulus and a public exponent, big-endian. A getter returns the length that it wrote. */
public interface RSAPublicKey extends PublicKey {
    void setModulus(byte[] buffer, short offset, short length);

    short getModulus(byte[] buffer, short offset);

    void setExponent(byte[] buffer, short offset, short length);

    short getExponent(byte[] buffer, short offset);
}
