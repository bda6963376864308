package javacard.security;

/**
 * The primes P and Q, the private exponent modulo P - 1 and Q - 1, and PQ, the inverse of Q modulo
 * P. All are big-endian. A getter returns the length that it wrote.
 */
public interface RSAPrivateCrtKey extends PrivateKey {
    void setP(byte[] buffer, short offset, short length);

    short getP(byte[] buffer, short offset);

    void setQ(byte[] buffer, short offset, short length);

    short getQ(byte[] buffer, short offset);

    void setDP1(byte[] buffer, short offset, short length);

    short getDP1(byte[] buffer, short offset);

    void setDQ1(byte[] buffer, short offset, short length);

    short getDQ1(byte[] buffer, short offset);

    void setPQ(byte[] buffer, short offset, short length);

    short getPQ(byte[] buffer, short offset);
}
