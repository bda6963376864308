package vault;

import javacard.framework.Shareable;

/** What other applets may ask of the vault. */
public interface Teller extends Shareable {
    byte[] AID = {(byte) 0xf0, 's', 'a', 'f', 'e'};

    short deposit(short amount);

    short read(byte[] bytes);

    /** Gives one of the vault's own objects, which the firewall must still guard. */
    Object show(byte which);
}
