//! Persistent objects, transient arrays, their limits, and deletion.

use std::num::NonZeroU32;

use mote_card::Sizes;
use mote_card::testing::Bench;
use mote_package::{Engine, Manifest};
use mote_store::{Flash, Slot};

use crate::rig::{AID, Ask, applet, build, build_with, selected, selected_on};

fn used(bench: &Bench) -> (usize, usize) {
    let used = bench.card.used(bench.flash.mapped(), None);
    (used.persistent, used.transient)
}

#[test]
fn fields_outlast_the_power_and_transient_arrays_do_not() {
    let mut bench = selected(
        "static int total; short field; short[] elements = new short[3];
         byte[] reset = JCSystem.makeTransientByteArray(1, JCSystem.CLEAR_ON_RESET);
         Object[] deselect = JCSystem.makeTransientObjectArray(1, JCSystem.CLEAR_ON_DESELECT);",
        "case 1: total += 70000; field--; elements[2] = 300; reset[0] = 7; deselect[0] = this; break;
         case 2: return send(total / 1000, field, elements[2]);
         case 3: return send(reset[0], deselect[0] == this ? 1 : 0);
         case 4: return send(JCSystem.isTransient(this), JCSystem.isTransient(reset), JCSystem.isTransient(deselect));",
    );
    bench.ask(1);
    assert_eq!([2, 3, 4].map(|it| bench.ask(it)), ["70 -1 300", "7 1", "0 1 2"]);
    bench.select(AID);
    assert_eq!(bench.ask(3), "7 0");
    bench.restart();
    assert_eq!([2, 3].map(|it| bench.ask(it)), ["70 -1 300", "0 0"]);
}

#[test]
fn each_change_is_one_record_and_the_same_value_is_none() {
    let mut bench = selected(
        "short count; byte[] bytes = new byte[8], ram = JCSystem.makeTransientByteArray(99, (byte) 1);",
        "case 1: count++; break;
         case 2: count = count; bytes[3] = 0; Util.arrayFillNonAtomic(ram, 0, 99, (byte) 1); break;
         case 3: JCSystem.beginTransaction(); for (short i = 0; i < 900; i++) count++; JCSystem.commitTransaction();",
    );
    assert_eq!([1, 2, 3].map(|it| bench.writes(it)), [1, 0, 1]);
}

#[test]
fn copies_may_overlap_in_either_memory_and_pause_anywhere() {
    let members =
        "byte[] flash = new byte[200], ram = JCSystem.makeTransientByteArray(200, (byte) 1);";
    let cases = "case 1:
        byte[] array = (p1 & 1) == 0 ? flash : ram;
        apdu.setIncomingAndReceive();
        for (short i = 0; i < 200; i++) array[i] = (byte) i;
        if ((p1 & 4) != 0) JCSystem.beginTransaction();
        if ((p1 & 2) == 0) Util.arrayCopy(array, buffer[5], array, buffer[6], buffer[7]);
        else Util.arrayCopyNonAtomic(array, buffer[5], array, buffer[6], buffer[7]);
        if ((p1 & 4) != 0) JCSystem.commitTransaction();
        return Util.arrayCopy(array, 0, buffer, 0, 200);";
    let (mut bench, mut random) = (selected(members, cases), fastrand::Rng::with_seed(7));
    bench.slice = 1;
    for mode in (0..8).cycle().take(120) {
        let [from, to, length] = [random.u8(..73), random.u8(..73), random.u8(..128)];
        let mut expected = Vec::from_iter(0..200);
        expected.copy_within(from.into()..usize::from(from + length), to.into());
        expected.extend([0x90, 0]);
        assert_eq!(bench.send(&[0x80, 1, mode, 0, 3, from, to, length]), expected);
    }
}

#[test]
fn a_range_that_is_partly_outside_changes_nothing() {
    let mut bench = selected(
        "byte[] a = {1, 2, 3, (byte) 0x80}, b = new byte[4];",
        "case 1: Util.arrayCopy(a, 0, b, 1, 4); break;
         case 2: Util.arrayFillNonAtomic(b, 2, 3, (byte) 9); break;
         case 3: Util.setShort(b, 3, -1); break;
         case 4: Util.arrayCopy(a, 0, b, 0, -1); break;
         case 5: Util.arrayCopy(null, 0, b, 0, 0); break;
         case 6: return send(Util.getShort(b, 0), Util.getShort(b, 2), Util.arrayCopy(a, 4, b, 4, 0));
         case 7: return send(Util.arrayCompare(a, 0, a, 1, 2), Util.arrayCompare(a, 3, a, 0, 1), Util.arrayCompare(a, 0, b, 0, 0));",
    );
    assert_eq!([1, 2, 3, 4].map(|it| bench.ask(it)), ["ArrayIndexOutOfBoundsException"; 4]);
    assert_eq!([5, 6, 7].map(|it| bench.ask(it)), ["NullPointerException", "0 0 4", "-1 1 0"]);
}

const HOARDER: (&str, &str) = (
    "Object kept;",
    "case 1: kept = new byte[JCSystem.getAvailableMemory(JCSystem.MEMORY_TYPE_PERSISTENT) - 8 + p1]; break;
     case 2: kept = JCSystem.makeTransientByteArray(JCSystem.getAvailableMemory((byte) 1) + p1, (byte) 2); break;
     case 3: kept = null; JCSystem.requestObjectDeletion(); break;
     case 4: return send(JCSystem.getAvailableMemory((byte) 0), JCSystem.getAvailableMemory((byte) 2));
     case 5: return answer(apdu, buffer, p1);
     case 6: kept = new byte[p1]; break;",
);

#[test]
fn each_memory_can_be_filled_to_the_byte_and_no_further() {
    let hoarder = applet("test", "", HOARDER.0, HOARDER.1);
    let mut bench = selected_on(Bench::new(Sizes::new(2048, 100)), hoarder);
    let free = bench.ask(4);
    assert_eq!(bench.ask_with(2, 1), "SystemException.NO_TRANSIENT_SPACE");
    assert_eq!(bench.ask_with(1, 1), "SystemException.NO_RESOURCE");
    assert_eq!([2, 1, 4].map(|it| bench.ask(it)), ["", "", "0 0"]);
    // Garbage stays until an applet asks, as on any card.
    assert_eq!(bench.ask(6), "SystemException.NO_RESOURCE");
    assert_eq!([3, 4].map(|it| bench.ask(it)), ["", &free]);
    assert_eq!(bench.ask(5), "SystemException.NO_RESOURCE");
    assert_eq!(bench.ask_with(6, 0xff), "NegativeArraySizeException");
}

#[test]
fn an_app_is_held_to_its_quotas() {
    let (quota, storage) = (NonZeroU32::new(40), NonZeroU32::new(400));
    let manifest = Manifest { quota, storage, ..Manifest::new("test", Engine::Card) };
    let hoarder = vec![applet("test", "", HOARDER.0, HOARDER.1)];
    let mut bench = Bench::default();
    let slot = bench.install(&build_with(manifest, hoarder, &[("Main", AID)])).unwrap();
    bench.select(AID);
    assert_eq!([2, 1, 6].map(|it| bench.ask(it)), ["", "", "SystemException.NO_RESOURCE"]);
    let used = bench.card.used(bench.flash.mapped(), Some(slot));
    assert_eq!((used.persistent, used.transient), (400, 40));
}

/// Makes an object of each kind, while it is installed and again on command.
const BUILDER: (&str, &str) = (
    "static class Node { Node next; Object held; }
     Node first;
     short count;
     static byte[] table = {1, 2, 3};
     OwnerPIN pin = new OwnerPIN((byte) 3, (byte) 8);
     byte[] ram = JCSystem.makeTransientByteArray(5, JCSystem.CLEAR_ON_RESET);
     void hold(Object it) { Node node = new Node(); node.held = it; node.next = first; first = node; count++; }",
    "case 1:
         if (p1 != 0) JCSystem.beginTransaction();
         hold(new byte[9]); hold(new short[] {1, 2}); hold(new int[3]); hold(new Object[2]);
         hold(JCSystem.makeTransientShortArray(3, JCSystem.CLEAR_ON_DESELECT));
         hold(JCSystem.makeTransientObjectArray(2, JCSystem.CLEAR_ON_RESET));
         hold(new OwnerPIN((byte) 3, (byte) 4));
         if (p1 != 0) JCSystem.commitTransaction();
         break;
     case 2:
         short whole = 0;
         for (Node it = first; it != null && it.held != null; it = it.next) whole++;
         return send(whole == count);",
);

/// A quota that grows by less than an object stops the applet at each of its allocations in turn.
#[test]
fn each_allocation_may_fail() {
    const NEIGHBOUR: &[u8] = b"\xf0neighbour";
    let mut shared = Bench::default();
    shared
        .install(&build(vec![applet("other", "", LIST.0, LIST.1)], &[("Main", NEIGHBOUR)]))
        .unwrap();
    shared.select(NEIGHBOUR);
    assert_eq!([7, 8].map(|it| shared.ask_with(1, it)), ["", ""]);

    for (is_ram, refusal) in [(false, "NO_RESOURCE"), (true, "NO_TRANSIENT_SPACE")] {
        let (mut failed_installs, mut failed_commands) = (0, 0);
        let fits = (1..2000).step_by(if is_ram { 1 } else { 4 }).any(|bytes| {
            let mut manifest = Manifest::new("test", Engine::Card);
            *(if is_ram { &mut manifest.quota } else { &mut manifest.storage }) =
                NonZeroU32::new(bytes);
            let builder = vec![applet("test", "", BUILDER.0, BUILDER.1)];
            let mut bench = shared.with_flash(shared.flash.restored());
            let (before, mut problems) = (used(&bench), Vec::new());
            if let Err(problem) = bench.install(&build_with(manifest, builder, &[("Main", AID)])) {
                problems.push(problem);
                failed_installs += 1;
            } else {
                bench.select(AID);
                problems.extend(
                    [1, 0].map(|it| bench.ask_with(1, it)).into_iter().filter(|it| !it.is_empty()),
                );
                failed_commands += problems.len();
                assert_eq!(bench.ask(2), "1", "with {bytes} bytes");
            }
            assert!(
                problems.iter().all(|it| it.contains(refusal)),
                "with {bytes} bytes: {problems:?}"
            );

            bench.remove(Slot(1));
            // The runtime's own record of the applet goes when an app next starts.
            bench.start(Slot(0)).unwrap();
            bench.select(NEIGHBOUR);
            assert_eq!((bench.ask(4), used(&bench)), ("8 7".into(), before), "with {bytes} bytes");
            problems.is_empty()
        });
        assert!(fits && failed_installs > 0 && failed_commands > 0);
    }
}

pub const LIST: (&str, &str) = (
    "static class Node { short number; Node next; int[] ints; byte[] ram; Object[] links; }
     Node first;
     static short check(Node it) {
         boolean isWhole = it.ints[1] == it.number * 100000 && it.links[0] == it && it.links[1] == it.ints;
         return isWhole && it.ram[it.ram.length - 1] == it.number ? it.number : -999;
     }",
    "case 1:
         Node node = new Node();
         node.number = p1;
         node.ints = new int[] {0, p1 * 100000};
         node.ram = JCSystem.makeTransientByteArray(1 + p1 % 7, (byte) (1 + p1 % 2));
         node.ram[node.ram.length - 1] = p1;
         node.links = p1 % 3 == 0 ? new Object[2] : JCSystem.makeTransientObjectArray(2, (byte) (2 - p1 % 2));
         node.links[0] = node;
         node.links[1] = node.ints;
         node.next = first;
         first = node;
         break;
     case 2:
         if (first.number == p1) first = first.next;
         else for (Node it = first; it.next != null; it = it.next)
             if (it.next.number == p1) { it.next = it.next.next; break; }
         JCSystem.requestObjectDeletion();
         break;
     case 3:
     case 4:
         short end = 0;
         byte instruction = buffer[1];
         for (Node it = first; it != null; it = it.next) end = put(end, instruction == 3 ? check(it) : it.ints[1] / 100000);
         return end;",
);

#[test]
fn deletion_frees_all_that_is_unreachable_and_keeps_the_rest_whole() {
    let (mut bench, mut random) = (selected(LIST.0, LIST.1), fastrand::Rng::with_seed(3));
    let (empty, mut live) = (used(&bench), Vec::new());
    for number in 1..100 {
        assert_eq!(bench.ask_with(1, number), "");
        live.insert(0, number);
        while random.u8(..5) < 2 && !live.is_empty() {
            bench.ask_with(2, live.remove(random.usize(..live.len())));
        }
        assert_eq!(bench.ask(3), Vec::from_iter(live.iter().map(u8::to_string)).join(" "));
    }
    assert!(live.len() > 10);
    live.iter().for_each(|&number| _ = bench.ask_with(2, number));
    assert_eq!(used(&bench), empty);
}
