/** What every generated program extends. */
class Common {
    static int sum;

    static class E extends RuntimeException {
        short code;

        E(short code) {
            this.code = code;
        }
    }

    static class F extends E {
        F() {
            super((short) 0);
        }
    }

    interface J {}

    static class Fields {
        boolean fz;
        byte fb = -2;
        short fs;
        int fi = 70000;
    }

    static void see(int value) {
        sum = sum * 31 + value;
    }

    static void see(boolean value) {
        see(value ? 5 : 6);
    }

    static void see(Fields value) {
        see(value == null ? -1 : value.fb + value.fs * 3 + value.fi + (value.fz ? 7 : 0));
    }

    static void see(Throwable e) {
        see(e instanceof ArithmeticException ? 1
            : e instanceof ArrayIndexOutOfBoundsException ? 2
            : e instanceof NullPointerException ? 3
            : e instanceof ClassCastException ? 4
            : e instanceof NegativeArraySizeException ? 5
            : e instanceof ArrayStoreException ? 6
            : e instanceof F ? 7
            : e instanceof E ? ((E) e).code
            : 8);
    }

    /** Shows when it is evaluated. */
    static short note(short value) {
        see(value);
        return value;
    }

    static void see(boolean z, byte b, short s, int i, Fields o) {
        see(z);
        see(b);
        see(s);
        see(i);
        see(o);
    }

    /** Gives the checksum, and clears it for the next program. */
    static int finish(boolean[] z, byte[] b, short[] s, int[] i, Fields[] o) {
        for (short k = 0; k < 4; k++) {
            see(z[k], b[k], s[k], i[k], o[k]);
        }
        int checksum = sum;
        sum = 0;
        return checksum;
    }
}
