package javacard.security;

/**
 * A key's curve: its field, the coefficients A and B, the base point G, its order R and the
 * cofactor K. A value that is not P-256's, P-384's or secp256k1's is refused with ILLEGAL_VALUE.
 */
public interface ECKey {
    void setFieldFP(byte[] buffer, short offset, short length);

    /** Throws NO_SUCH_ALGORITHM: there are no binary fields. */
    void setFieldF2M(short e);

    /** Throws NO_SUCH_ALGORITHM: there are no binary fields. */
    void setFieldF2M(short e1, short e2, short e3);

    short getField(byte[] buffer, short offset);

    void setA(byte[] buffer, short offset, short length);

    short getA(byte[] buffer, short offset);

    void setB(byte[] buffer, short offset, short length);

    short getB(byte[] buffer, short offset);

    void setG(byte[] buffer, short offset, short length);

    short getG(byte[] buffer, short offset);

    void setR(byte[] buffer, short offset, short length);

    short getR(byte[] buffer, short offset);

    void setK(short cofactor);

    short getK();

    void copyDomainParametersFrom(ECKey other);
}
