package javacard.framework;

/** Removing an app deletes all its objects, whoever holds them, so the card never calls this. */
public interface AppletEvent {
    void uninstall();
}
