package machine;

import javacard.framework.*;

/** Answers with the result of each kind of instruction, on the two ints that a command holds. */
public class Machine extends Applet {
    interface Shape {
        short area();
    }

    static class Square implements Shape {
        short side;
        int weight;

        public short area() {
            return (short) (side * side);
        }

        void grow(short by) {
            side += by;
        }
    }

    static class Cube extends Square {
        @Override
        public short area() {
            return (short) (6 * super.area());
        }

        @Override
        void grow(short by) {
            super.grow(by);
            weight += by;
        }
    }

    private static final short[] TABLE = {1, -2, 300, -4000, 5, 6, 7, 8};
    private static int total;
    private static Object last;

    private final byte[] out = JCSystem.makeTransientByteArray((short) 250, JCSystem.CLEAR_ON_RESET);
    private final int[] ints = new int[4];
    private final short[] shorts = new short[4];
    private final boolean[] flags = new boolean[2];
    private final Square[] shapes = {new Square(), new Cube()};
    private short end;

    public static void install(byte[] parameters, short offset, byte length) {
        new Machine().register();
    }

    @Override
    public void process(APDU apdu) {
        if (selectingApplet()) {
            return;
        }
        byte[] buffer = apdu.getBuffer();
        apdu.setIncomingAndReceive();
        int a = read(buffer, (short) 5), b = read(buffer, (short) 9);
        end = 0;
        switch (buffer[ISO7816.OFFSET_INS]) {
            case 1 -> narrow((short) a, (short) b);
            case 2 -> wide(a, b);
            case 3 -> branches((short) a, (short) b);
            case 4 -> objects(a, (short) b);
            case 20 -> exceptions(a, (short) b);
            default -> ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
        }
        apdu.setOutgoingAndSend((short) 0, Util.arrayCopy(out, (short) 0, buffer, (short) 0, end));
    }

    private static int read(byte[] bytes, short at) {
        return Util.getShort(bytes, at) << 16 | Util.getShort(bytes, (short) (at + 2)) & 0xffff;
    }

    private void put(short value) {
        end = Util.setShort(out, end, value);
    }

    private void put(int value) {
        put((short) (value >> 16));
        put((short) value);
    }

    private void put(boolean value) {
        out[end++] = (byte) (value ? 1 : 0);
    }

    private void narrow(short a, short b) {
        put((short) (a + b));
        put((short) (a - b));
        put((short) (a * b));
        put((short) (a / b));
        put((short) (a % b));
        put((short) (a & b ^ (a | 1234)));
        put((short) (a << b));
        put((short) (a >> b));
        put((short) (a >>> b));
        put((short) ((a & 0xffff) >>> 3));
        put((byte) a);
    }

    private void wide(int a, int b) {
        put(a + b);
        put(a - b);
        put(a * b);
        put(a / b);
        put(a % b);
        put(a & b ^ (a | 0x12345678));
        put(a << b);
        put(a >> b);
        put(a >>> b);
        put(a < b);
        int swapped = a;
        for (short turn = 0; turn < 3; turn++) {
            int kept = swapped;
            swapped = b;
            b = kept;
        }
        put(swapped);
    }

    private void branches(short a, short b) {
        put(a == b);
        put(a != b);
        put(a < b);
        put(a <= b);
        put(a == 0);
        put(a != 0);
        put(last == null);
        put(last != null);
        put(last == shapes[1]);
        put(last != shapes[0]);
    }

    private void objects(int a, short b) {
        ints[b & 3] = a;
        shorts[b & 3] = TABLE[b & 7];
        flags[b & 1] = true;
        last = b < 0 ? shorts : shapes[b & 1];
        total += a;
        for (Square square : shapes) {
            square.grow(b);
            put(((Shape) square).area());
            put(square.weight);
        }
        put(last instanceof Cube);
        put(last instanceof short[] ? ((short[]) last)[1] : ((Square) last).side);
        put(ints[1] + total);
        put(flags[1]);
    }

    private void exceptions(int index, short reason) {
        try {
            try {
                put(ints[index]);
                throw new UserException(reason);
            } finally {
                put(true);
            }
        } catch (UserException thrown) {
            put(thrown.getReason());
        } catch (ArrayIndexOutOfBoundsException thrown) {
            put((short) -1);
        }
    }
}
