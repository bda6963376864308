//! The table of classes, which objects in flash depend on, and the library's.

use mote_compile_card::{compile_library, library_classes};
use mote_isa::card::{Name, Unit, verify_library};

use crate::support::{build, installer, options, unit};

fn place(unit: &Unit<'_>, class: &str) -> usize {
    unit.classes.iter().position(|it| it.name == Name::of(class)).unwrap()
}

fn layout(sources: &[&str]) -> [u8; 8] {
    unit(&build(sources, &options(&[])).package).header.layout
}

#[test]
fn superclasses_come_first_and_the_rest_by_name() {
    let compiled =
        build(&["class M {} class A extends Z {} class Z {} interface B {}"], &options(&[]));
    assert_eq!(["Z", "A", "B", "M"].map(|it| place(&unit(&compiled.package), it)), [0, 1, 2, 3]);
}

#[test]
fn the_layout_depends_on_the_declarations_alone() {
    let original = layout(&["class A { short x; byte[] y; static int z; }", "class B {}"]);
    let reordered =
        "class A { static final short K = 1; static int z = 4; byte[] y; short x; void f() {} }";
    assert_eq!(layout(&["class B {}", reordered]), original);
    for changed in [
        "class A { byte x; byte[] y; static int z; }",
        "class A { short w; byte[] y; static int z; }",
        "class A { short x; byte[] y; int z; }",
        "class A { short x; byte[] y; }",
        "class A extends B { short x; byte[] y; static int z; }",
        "class A { short x; byte[] y; static int z; public static void install(byte[] a, short s, byte b) {} }",
    ] {
        assert_ne!(layout(&[changed, "class B {}"]), original, "{changed}");
    }
}

#[test]
fn fields_keep_their_cells_whatever_their_order() {
    let cells = |fields| {
        let compiled =
            build(&[&installer(fields, "T t = new T(); t.x = 1; t.y = 2;")], &options(&[]));
        unit(&compiled.package).pools.instance_fields.to_vec()
    };
    assert_eq!(cells("short x; int y; byte unused;"), cells("int y; byte unused; short x;"));
}

#[test]
fn what_others_can_call_is_kept() {
    let source = "import javacard.framework.*;
        interface Plain { void plain(); } interface Service extends Shareable, Plain { void serve(); }
        class Base { public void serve() {} public void idle() {} public boolean equals(Object o) { return true; } }
        class Server extends Base implements Service { public void plain() {} }";
    let compiled = build(&[source], &options(&[]));
    let unit = unit(&compiled.package);
    // Whether it has code there, and whether it is shared.
    let member = |class, name| {
        unit.member(place(&unit, class), Name::of(name))
            .map(|it| (it.method().is_some(), it.is_shared()))
    };
    assert_eq!(member("Base", "equals(java.lang.Object)"), Some((true, false)));
    assert_eq!(member("Base", "idle()"), None);
    assert_eq!(member("Base", "serve()"), Some((true, false)));
    assert_eq!(member("Server", "serve()"), Some((false, true)));
    assert_eq!(member("Server", "plain()"), Some((true, true)));
    assert_eq!(member("Server", "Service"), Some((false, true)));
    assert_eq!(member("Server", "Plain"), Some((false, false)));
    assert_eq!(member("Service", "javacard.framework.Shareable"), Some((false, true)));
}

#[test]
fn the_library_exports_its_api_and_one_way_in_for_the_engine() {
    let image = compile_library(true).unwrap();
    verify_library(&image, &mut [0; 1024]).unwrap();
    let library = unit(&image);
    let exports = |name| library.export(Name::of(name)).is_some();
    assert!(exports("javacard.framework.APDU"));
    assert!(exports("javacard.framework.OwnerPIN.<init>(byte,byte)"));
    assert!(exports("javacard.framework.Applet.<init>()"));
    assert!(exports("mote.Runtime.run(byte,short)"));
    assert!(!exports("mote.Machine.abort()"));

    let list = library_classes().unwrap();
    assert_eq!(list.lines().count(), library.classes.len());
    for (line, class) in list.lines().zip(library.classes) {
        let (name, cells) = line.split_once(' ').unwrap();
        assert_eq!(
            (Name::of(name), cells),
            (class.name, &*format!("{} {}", class.references, class.numbers))
        );
        assert!(!(name.starts_with("mote.crypto.") && exports(name)));
    }
}
