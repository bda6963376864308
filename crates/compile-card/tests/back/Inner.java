// Each program's result has a digit, or two, for each thing that it observes.

interface Source { int get(); }

/** Its constructor calls a method of the subclass. */
abstract class Eager implements Source {
    final int early;
    Eager() { early = get(); }
}

class Box implements Source {
    final Source source;
    Box(Source source) { this.source = source; }
    public int get() { return source.get(); }
}

class Members { // gives 616
    private short count;
    private void add(short n) { count += n; }
    class Counter {
        Counter() { this((short) 2); }
        Counter(short start) { add(start); }
        void step() { count++; Members.this.count *= 2; }
    }
    static int run() {
        Members one = new Members(), other = new Members();
        one.new Counter().step();
        other.new Counter((short) 7).step();
        return one.count * 100 + other.count;
    }
}

class Levels { // gives 14321561
    int a = 1, b = 1, c = 1;
    int f() { return 1; }
    int g() { return 6; }
    static class Base { int b = 4; private int a = 9; int f() { return 5; } private int g() { return 9; } }
    class Middle {
        int b = 2, c = 2;
        class Deep extends Base {
            int c = 3;
            int all() {
                return ((((((a * 10 + b) * 10 + c) * 10 + Middle.this.c) * 10 + Levels.this.c) * 10 + f()) * 10 + g())
                    * 10 + Levels.this.f();
            }
        }
    }
    static int run() { return new Levels().new Middle().new Deep().all(); }
}

class Heirs { // gives 1121345
    int id;
    Heirs(int id) { this.id = id; }
    class A { int ofA() { return id; } }
    class B extends A { int ofB() { return id; } }
    class C extends A {
        C(Heirs other) { other.super(); }
        int ofC() { return id; }
    }
    static class Outside extends A { Outside(Heirs outer) { outer.super(); } }
    static class Sub extends Heirs {
        Sub() { super(4); }
        class D extends B { }
        A make() { return new A() { int ofA() { return super.ofA() + 1; } }; }
    }
    static int run() {
        Heirs one = new Heirs(1), two = new Heirs(2);
        B b = one.new B();
        C c = one.new C(two);
        int digits = ((b.ofA() * 10 + b.ofB()) * 10 + c.ofA()) * 10 + c.ofC();
        digits = digits * 10 + new Outside(new Heirs(3)).ofA();
        return (digits * 10 + new Sub().new D().ofA()) * 10 + new Sub().make().ofA();
    }
}

class ExtendsOuter { // gives 12212
    private int secret;
    int open;
    ExtendsOuter(int n) { secret = open = n; }
    class Leaf { int get() { return open; } }
    class Child extends ExtendsOuter {
        Child() { super(2); }
        int all() { return ((secret * 10 + open) * 10 + new Leaf().get()) * 10 + ExtendsOuter.this.open; }
    }
    class Both extends Leaf { }
    static int run() {
        Child child = new ExtendsOuter(1).new Child();
        return child.all() * 10 + child.new Both().get();
    }
}

class PrivateMember { // gives 222
    int id = 1;
    private class Leaf { int get() { return id; } }
    class Child extends PrivateMember {
        { id = 2; }
        class Heir extends Leaf { }
        int all() { return (new Leaf().get() * 10 + new Heir().get()) * 10 + new Leaf() { }.get(); }
    }
    static int run() { return new PrivateMember().new Child().all(); }
}

class OwnKind { // gives 12211
    int id = 1;
    class A extends OwnKind { int get() { return OwnKind.this.id; } }
    class B extends A {
        { id = 2; }
        int all() { return (get() * 10 + new A().get()) * 10 + new A() { { id = 3; } }.get(); }
    }
    int local() {
        class Local extends OwnKind {
            { id = 4; }
            int get() { return OwnKind.this.id; }
            int again() { return new Local().get() * 10 + new Local() { }.get(); }
        }
        return new Local().again();
    }
    static int run() { return new OwnKind().new B().all() * 100 + new OwnKind().local(); }
}

class Captures { // gives 7022355
    static Source make(byte b, short s, int i, boolean z, byte[] array) {
        final short constant = 3;
        short late;
        if (z) late = 1; else late = 2;
        var inferred = b + s;
        return new Source() {
            public int get() {
                switch (b) { case constant: array[0]++; }
                return i + late * 1000 + inferred * 10 + array[0];
            }
        };
    }
    static int run() {
        byte[] array = {4};
        Source source = make((byte) 3, (short) 20, 700000, false, array);
        return source.get() * 10 + array[0];
    }
}

class EachTurn { // gives 122436
    static int run() {
        Source[] sources = new Source[3];
        short next = 0;
        for (byte each : new byte[] {1, 2, 3}) {
            int twice = each * 2;
            sources[next++] = new Source() { public int get() { return each * 10 + twice; } };
        }
        return sources[0].get() * 10000 + sources[1].get() * 100 + sources[2].get();
    }
}

class BeforeSuper { // gives 1438
    int field = 1;
    class Member extends Eager { public int get() { return field; } }
    int all(int n) {
        class Local extends Eager { public int get() { return field + n; } }
        Eager anonymous = new Eager() { int own = 5; public int get() { return n + own; } };
        return ((new Member().early * 10 + new Local().early) * 10 + anonymous.early) * 10 + anonymous.get();
    }
    static int run() { return new BeforeSuper().all(3); }
}

class Locals { // gives 1231972
    static int all(int x, int y) {
        class A {
            int get() { return x; }
            int down(int n) { return n == 0 ? later() : new A().down(n - 1); }
            int later() { return y; }
            class Member { int get() { return x + y; } }
        }
        class B extends A {
            B() { this(0); }
            B(int x) { }
        }
        class C {
            int x = 9;
            int get(int y) { return new A().get() * 100 + x * 10 + y; }
            Source deep() { return new Source() { public int get() { return new B().later(); } }; }
        }
        int digits = (new B().get() * 10 + new A().down(3)) * 10 + new B().new Member().get();
        return (digits * 1000 + new C().get(7)) * 10 + new C().deep().get();
    }
    static int run() { return all(1, 2); }
}

class Nests { // gives 12345
    int a = 1;
    Source make(int b) {
        return new Source() {
            int c = 3;
            public int get() {
                int d = 4;
                class Local {
                    Source make(int e) {
                        return new Source() { public int get() { return (((a * 10 + b) * 10 + c) * 10 + d) * 10 + e; } };
                    }
                }
                return new Local().make(5).get();
            }
        };
    }
    static int run() { return new Nests().make(2).get(); }
}

class Shadows { // gives 2341
    static class Base { int x = 2; }
    static class Named { int get() { return 3; } }
    static int run() {
        int x = 1, digits = new Base() { int get() { return x; } }.get() * 10 + new Named().get();
        {
            class Named { int get() { return 4; } }
            digits = digits * 10 + new Named().get();
        }
        class Named { int get() { return x; } }
        return digits * 10 + new Named().get();
    }
}

class Arguments { // gives 123456
    static int log;
    static int note(int digit) { log = log * 10 + digit; return digit; }
    static class Base {
        Base(byte b) { note(9); }
        Base(int i, short s) { note(i + s); }
    }
    static int run() {
        int assigned;
        new Base(assigned = note(1), (short) note(2)) {
            int first = note(4);
            { note(first + assigned); }
            int last = note(6);
        };
        return log;
    }
}

class Initialisers { // gives 123456
    static Source ofClass = new Source() { public int get() { return 1; } };
    static Source ofBlock;
    static { int n = ofClass.get() + 1; ofBlock = new Source() { public int get() { return n; } }; }
    interface Holder { Source SOURCE = new Source() { public int get() { return 3; } }; }
    int base;
    Source ofField = new Source() { public int get() { return base; } }, other;
    { int n = 1; class Local implements Source { public int get() { return base + n; } } other = new Local(); }
    Initialisers() { base = 4; }
    Initialisers(int n) { base = n; }
    static int run() {
        int digits = (ofClass.get() * 10 + ofBlock.get()) * 10 + Holder.SOURCE.get();
        return ((digits * 10 + new Initialisers().ofField.get()) * 10 + new Initialisers().other.get()) * 10
            + new Initialisers(5).other.get();
    }
}

class InConstructorCalls { // gives 12345
    int field = 3;
    static class Plain extends Box {
        Plain(int n) { super(new Source() { public int get() { return n; } }); }
        Plain() { this(new Source() { public int get() { return 2; } }.get()); }
    }
    class Leaf implements Source { public int get() { return field + 1; } }
    class Member extends Box {
        Member() { super(new Source() { public int get() { return field; } }); }
        Member(boolean z) { super(new Leaf()); }
    }
    static int run() {
        InConstructorCalls outer = new InConstructorCalls();
        int n = 5;
        class Local extends Box {
            Local() { super(new Source() { public int get() { return n; } }); }
        }
        int digits = (new Plain(1).get() * 10 + new Plain().get()) * 10 + outer.new Member().get();
        return (digits * 10 + outer.new Member(true).get()) * 10 + new Local().get();
    }
}

class Throws { // gives 123
    static int log;
    static class Checked extends Exception { }
    class Member { Member(int n) { } }
    static int run() {
        Throws nothing = null;
        try { nothing.new Member(log = 9); } catch (NullPointerException e) { log = log * 10 + 1; }
        try {
            new Object() { { if (log > 0) throw new Checked(); } };
        } catch (Checked e) {
            log = log * 10 + new Source() { public int get() { return e instanceof Checked ? 2 : 0; } }.get();
        }
        int n = 3;
        class Carrier extends RuntimeException { int get() { return n; } }
        try { throw new Carrier(); } catch (Carrier e) { return log * 10 + e.get(); }
    }
}
