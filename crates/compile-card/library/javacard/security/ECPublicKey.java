package javacard.security;

/** A point on a curve, written as the byte 4 and then both coordinates. */
public interface ECPublicKey extends PublicKey, ECKey {
    void setW(byte[] buffer, short offset, short length);

    short getW(byte[] buffer, short offset);
}
