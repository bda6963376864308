//! Transactions, and the power cut at every write.

use mote_card::Sizes;
use mote_card::testing::Bench;
use mote_store::testing::Tear;
use mote_store::{Flash, Slot};

use crate::memory::LIST;
use crate::rig::{AID, Ask, applet, build, selected, selected_on};

#[test]
fn an_abort_undoes_all_but_what_is_transient_or_not_atomic() {
    let mut bench = selected(
        "static short shared; int field; byte[] bytes = new byte[100];
         byte[] ram = JCSystem.makeTransientByteArray(1, (byte) 1);",
        "case 1:
            JCSystem.beginTransaction();
            shared = 1; field = 2; bytes[0] = 3; ram[0] = 4; bytes[1] = 5;
            Util.arrayFill(bytes, 10, 90, (byte) 6);
            Util.arrayFillNonAtomic(bytes, 1, 1, (byte) 5);
            short seen = shared + (short) field + bytes[0] + bytes[99];
            if (p1 == 0) JCSystem.abortTransaction();
            else if (p1 == 1) ISOException.throwIt(0x6A80);
            else if (p1 == 3) JCSystem.commitTransaction();
            return send(seen);
         case 2: return send(shared + field + bytes[0] + bytes[99], ram[0], bytes[1]);",
    );
    for (ending, response) in
        ["12", "ISOException, reason 6A80", "TransactionException.IN_PROGRESS"]
            .into_iter()
            .enumerate()
    {
        assert_eq!([bench.ask_with(1, ending as u8), bench.ask(2)], [response, "0 4 5"]);
    }
    bench.restart();
    assert_eq!([bench.ask(2), bench.ask_with(1, 3), bench.ask(2)], ["0 0 5", "12", "12 4 5"]);
}

#[test]
fn references_to_what_an_aborted_transaction_made_become_null() {
    let mut bench = selected(
        "Object[] ram = JCSystem.makeTransientObjectArray(2, (byte) 1); Object field;
         static void abort() { JCSystem.abortTransaction(); }",
        "case 1:
            short free = JCSystem.getAvailableMemory((byte) 1);
            JCSystem.beginTransaction();
            byte[] local = new byte[40];
            Util.arrayFillNonAtomic(local, 0, 40, (byte) -1);
            ram[0] = field = JCSystem.makeTransientShortArray(9, (byte) 1);
            ram[1] = this;
            abort();
            short[] later = new short[20];
            boolean areNull = local == null && ram[0] == null && field == null && ram[1] == this;
            return send(areNull ? 1 : 0, later[3], JCSystem.getAvailableMemory((byte) 1) - free);",
    );
    assert_eq!(bench.ask(1), "1 0 0");
}

#[test]
fn a_transaction_has_a_capacity_and_does_not_nest() {
    let mut bench = selected(
        "byte[] bytes = new byte[20000];",
        "case 1: JCSystem.beginTransaction(); JCSystem.beginTransaction(); break;
         case 2: JCSystem.commitTransaction(); break;
         case 3: JCSystem.abortTransaction(); break;
         case 4:
            JCSystem.beginTransaction();
            Util.arrayFill(bytes, 0, JCSystem.getUnusedCommitCapacity() + 32 * p1, (byte) 1);
            JCSystem.commitTransaction();
            return send(JCSystem.getMaxCommitCapacity());
         case 5: JCSystem.beginTransaction(); for (short i = 0; ; i += 32) bytes[i] = 2;
         case 6: Util.arrayFill(bytes, 0, 20000, (byte) 3); break;
         case 8:
            JCSystem.beginTransaction();
            Util.arrayFillNonAtomic(bytes, 0, 20000, (byte) 4);
            short unused = JCSystem.getUnusedCommitCapacity();
            JCSystem.abortTransaction();
            return send(unused, bytes[19999]);
         case 7: return send(bytes[0], bytes[19999], JCSystem.getTransactionDepth());",
    );
    let reasons = ["IN_PROGRESS", "NOT_IN_PROGRESS", "NOT_IN_PROGRESS", "BUFFER_FULL"]
        .map(|it| format!("TransactionException.{it}"));
    assert_eq!([1, 2, 3, 5].map(|it| bench.ask(it)), reasons);
    assert_eq!([bench.ask_with(4, 1), bench.ask(7)], [&reasons[3], "0 0 0"]);
    assert_eq!([4, 7, 6, 7].map(|it| bench.ask(it)), ["8064", "1 0 0", "", "3 3 0"]);
    assert_eq!(bench.ask(8), "8064 4");
}

/// Cuts the power in each way at each operation of `work`, and shows `check` the card once that is back.
/// It gives the number of operations.
fn cut_everywhere(
    bench: &Bench,
    work: impl Fn(&mut Bench),
    mut check: impl FnMut(&mut Bench),
) -> usize {
    for operations in 0.. {
        for tear in Tear::ALL {
            let mut cut = bench.with_flash(bench.flash.cut_after(operations, tear));
            work(&mut cut);
            if !cut.flash.has_lost_power() {
                return operations;
            }
            cut.power_cycle();
            check(&mut cut);
        }
    }
    unreachable!()
}

fn small(members: &str, cases: &str) -> Bench {
    selected_on(Bench::new(Sizes::new(2048, 512)), applet("test", "", members, cases))
}

fn command(instruction: u8, p1: u8) -> impl Fn(&mut Bench) {
    move |bench| _ = (bench.select(AID), bench.ask_with(instruction, p1))
}

fn outcomes(bench: &Bench, work: impl Fn(&mut Bench), instruction: u8) -> Vec<String> {
    let mut seen = Vec::new();
    cut_everywhere(bench, work, |bench| {
        assert_eq!(bench.select(AID), 0x9000);
        seen.push(bench.ask(instruction));
    });
    seen.sort();
    seen.dedup();
    seen
}

#[test]
fn a_power_cut_leaves_all_of_a_transaction_or_none() {
    let mut bench = small(
        "static short shared; int balance; byte[] log = new byte[300], receipt = {0};",
        "case 1:
            JCSystem.beginTransaction();
            shared = p1;
            balance = p1 * 0x10001;
            for (short i = 0; i < 100; i++) log[i] = p1;
            Util.arrayFill(log, 100, 200, p1);
            receipt = new byte[] {p1};
            JCSystem.commitTransaction();
            break;
         case 2:
            short sum = 0;
            for (byte it : log) sum += it;
            return send(shared + receipt[0], (balance >> 16) + (short) balance, sum);
         case 3: Util.arrayFill(log, 0, 300, p1); break;
         case 4: balance = p1 * 0x10001; break;",
    );
    // The flash's ring goes round meanwhile, so some cuts are in the middle of cleaning it.
    for round in 1..=4_u8 {
        (0..255).for_each(|it| _ = bench.ask_with(4, it));
        bench.ask_with(1, round);
        let state = |a: u8, b: u8, c: u8| format!("{} {} {}", 2 * a, 2 * b, 300 * u16::from(c));
        let (old, new) = (round, round + 20);
        let either = |changed| {
            let mut both = vec![state(old, old, old), changed];
            both.sort();
            both
        };
        assert_eq!(outcomes(&bench, command(1, new), 2), either(state(new, new, new)));
        assert_eq!(outcomes(&bench, command(3, new), 2), either(state(old, old, new)));
        assert_eq!(outcomes(&bench, command(4, new), 2), either(state(old, new, old)));
    }
    assert!(bench.flash.wear.iter().sum::<u32>() as usize > bench.flash.wear.len());
}

const PIN: (&str, &str) = (
    "OwnerPIN pin = new OwnerPIN(3, 4); short other;
     { pin.update(new byte[] {7}, 0, 1); }",
    "case 1: return send(pin.check(buffer, 2, 1));
     case 2: return send(pin.getTriesRemaining(), pin.isValidated() ? 1 : 0);
     case 3:
        JCSystem.beginTransaction();
        other++;
        boolean isRight = pin.check(buffer, 2, 1);
        JCSystem.abortTransaction();
        return send(isRight);
     case 4: pin.check(null, 0, 1); break;
     case 5: pin.resetAndUnblock(); break;
     case 6: JCSystem.beginTransaction(); pin.update(buffer, 2, 1); JCSystem.abortTransaction(); break;",
);

#[test]
fn a_pin_try_is_spent_whatever_the_transaction_does() {
    let mut bench = small(PIN.0, PIN.1);
    assert_eq!([3, 2, 4, 2].map(|it| bench.ask(it)), ["0", "2 0", "NullPointerException", "1 0"]);
    assert_eq!([6, 2].map(|it| bench.ask(it)), ["", "1 0"]);
    assert_eq!([bench.ask_with(3, 7), bench.ask(2)], ["1", "3 1"]);
    bench.restart();
    assert_eq!([2, 1, 1, 1, 2].map(|it| bench.ask(it)), ["3 0", "0", "0", "0", "0 0"]);
    assert_eq!([bench.ask_with(1, 7), bench.ask(5), bench.ask_with(1, 7)], ["0", "", "1"]);
}

#[test]
fn a_power_cut_never_gives_a_pin_try_back() {
    let mut bench = small(PIN.0, PIN.1);
    bench.ask(1);
    for instruction in [1, 3] {
        // Up to the try's own record, the flash cannot tell a right guess from a wrong one.
        let written = |guess| {
            let mut cut = bench.with_flash(bench.flash.restored());
            command(instruction, 0)(&mut cut);
            cut = bench.with_flash(bench.flash.cut_after(cut.flash.operations, Tear::Nothing));
            command(instruction, guess)(&mut cut);
            let flash = cut.flash.mapped().to_vec();
            cut.restart();
            (flash, cut.ask(2))
        };
        assert!(written(7) == written(0) && written(7).1 == "1 0");
        assert_eq!(outcomes(&bench, command(instruction, 0), 2), ["1 0", "2 0"]);
        assert_eq!(outcomes(&bench, command(instruction, 7), 2), ["1 0", "2 0", "3 0"]);
    }
}

#[test]
fn a_deletion_that_is_cut_short_is_done_again() {
    let mut bench = small(LIST.0, LIST.1);
    (1..=6).for_each(|number| _ = bench.ask_with(1, number));
    assert_eq!(outcomes(&bench, command(2, 2), 4), ["6 5 4 3 1", "6 5 4 3 2 1"]);
}

#[test]
fn an_install_that_is_cut_short_is_done_again_and_leaves_nothing() {
    let members = "static short made = 5; byte[] bytes = {1, 2, 3}; Main() { made++; }";
    let main = applet("test", "", members, "case 1: return send(made, bytes[2]);");
    let package = build(vec![main], &[("Main", AID)]);
    let blank = Bench::new(Sizes::new(2048, 512));
    let mut whole = blank.with_flash(blank.flash.restored());
    whole.install(&package).unwrap();
    let operations = cut_everywhere(
        &whole.with_flash(blank.flash.restored()),
        |bench| _ = bench.start(Slot(0)),
        |bench| {
            bench.start(Slot(0)).unwrap();
            assert_eq!((bench.select(AID), &*bench.ask(1)), (0x9000, "6 3"));
            let [used, expected] =
                [&*bench, &whole].map(|it| it.card.used(it.flash.mapped(), None));
            assert_eq!(used, expected);
        },
    );
    assert!(operations > 20);
}
