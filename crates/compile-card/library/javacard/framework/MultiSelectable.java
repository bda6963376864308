package javacard.framework;

/** The card has one logical channel, so it calls only Applet's own select and deselect. */
public interface MultiSelectable {
    boolean select(boolean appInstAlreadyActive);

    void deselect(boolean appInstStillActive);
}
