//! Erlang programs that keep the verifier's rules, and are otherwise nonsense.

use fastrand::Rng;
use mote_heap::{Header, Layout, Word};
use mote_isa::beam::term::{BOXED, LITERALS, NIL, PAIR, TEXT, TUPLE, class};
use mote_isa::beam::{Case, Constant, Helper, Kind, Native, Opcode, Register};
use mote_isa::beam::{Segment, SegmentKind, Size, Source, Types, atom};
use mote_package::instruction_set::Flow;

use super::draft::{Draft, REGISTERS, SLOTS};

/// Those of the functions after the helpers.
const ARITIES: [u8; 3] = [0, 1, 3];
/// Numbers near which something changes.
const EDGES: [i32; 16] = [0, 1, 2, 3, 7, 8, 16, 24, 31, 32, 33, 64, 255, 256, 1000, 32_767];
const LARGE: [i32; 6] = [1 << 20, 1 << 24, 1 << 28, Word::MAX_INT, -Word::MAX_INT, !Word::MAX_INT];
/// These make terms or use them, and are chosen more often so that the rest have something to work on.
const FAVOURITES: [Opcode; 12] = {
    use Opcode::*;
    [
        Load, Load, Load, LoadInt, CallNative, CallNative, CallNative, Tuple, Cons, MapPut, Build,
        StartMatch,
    ]
};
/// These mostly end a program, so they are chosen less often.
const FRAGILE: [Opcode; 13] = {
    use Opcode::*;
    [
        Free,
        Split,
        Head,
        Tail,
        Field,
        Fields,
        SetField,
        Accept,
        Seek,
        TakeLiteral,
        CallFun,
        Send,
        WaitFor,
    ]
};
/// The register that starts with one.
const CURSOR: i32 = REGISTERS as i32 - 1;

struct Generator {
    random: Rng,
    arities: Vec<u8>,
    draft: Draft,
}

pub fn package(seed: u64) -> Vec<u8> {
    let arities = Helper::ALL.map(|it| it.function().2).into_iter().chain(ARITIES).collect();
    let draft = Draft { constants: LARGE.map(Word::int).into(), ..Draft::default() };
    let mut generator = Generator { random: Rng::with_seed(seed), arities, draft };
    generator.literals();
    for index in 0..generator.arities.len() {
        generator.function(index);
    }
    generator.draft.bytes()
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// The verifier does not look at what a record's fields mean, so these are any terms.
    fn literals(&mut self) {
        self.draft.constants.extend([NIL, Word::pointer(PAIR, TEXT)]);
        let empty = self.object(Header::new(Layout::Tuple, 0), &[]);
        self.object(Header::record(class::MAP, 2), &[empty, Word::ZERO]);
        let float = self.pick(&[0.0, -1.5, 1e19, f64::MAX]).to_bits();
        self.object(
            Header::new(Layout::Floats, 1),
            &[Word(float as u32), Word((float >> 32) as u32)],
        );
        for layout in [Layout::Limbs, Layout::Limbs, Layout::Bytes, Layout::Bytes] {
            let header = Header::new(layout, self.pick(&[1, 2, 3, 4, 9, 300]));
            let bits = [0, 1 << 31, u32::MAX, self.random.u32(..)].map(Word);
            let contents = Vec::from_iter((1..header.size()).map(|_| self.pick(&bits)));
            self.object(header, &contents);
        }
        for _ in 0..self.random.usize(..6) {
            let header = self.pick(&[
                Header::new(Layout::Tuple, 2),
                Header::new(Layout::Tuple, 3),
                Header::record(class::SLICE, 3),
                Header::record(class::MAP, 4),
                Header::record(class::BRANCH, 4),
                Header::record(class::FUN, 2),
                Header::record(class::EXPORT, 4),
            ]);
            let fields = Vec::from_iter((1..header.size()).map(|_| match self.random.bool() {
                true => Word::int(self.pick(&EDGES)),
                false => self.pick(&self.draft.constants.clone()),
            }));
            self.object(header, &fields);
        }
    }

    fn object(&mut self, header: Header, contents: &[Word]) -> Word {
        let tag = if header.is(Layout::Tuple) { TUPLE } else { BOXED };
        let pointer = Word::pointer(tag, LITERALS + self.draft.words.len());
        self.draft.words.push(header.0);
        self.draft.words.extend(contents);
        self.draft.constants.push(pointer);
        pointer
    }

    fn function(&mut self, index: usize) {
        self.draft.begin(self.arities[index]);
        self.draft.emit(Opcode::Allocate, &[SLOTS.into()]);
        if index == 0 {
            self.fill_registers();
        }
        let mut starts = vec![self.draft.code.len()];
        for _ in 0..if index == 0 { 60 } else { self.random.usize(..6) } {
            let choices = if self.random.bool() { Opcode::ALL } else { &FAVOURITES };
            let opcode = self.pick(choices);
            let is_safe = opcode.flow() == Flow::Continues && !FRAGILE.contains(&opcode);
            if is_safe || self.random.u8(..8) == 0 {
                self.instruction(opcode, &starts);
                starts.push(self.draft.code.len());
            }
        }
        self.draft.emit(Opcode::Return, &[SLOTS.into()]);
    }

    /// With a cursor, the process's own pid, and constants.
    fn fill_registers(&mut self) {
        for register in (0..REGISTERS).chain((0..SLOTS).map(|y| Register::FIRST_Y + y)) {
            let constant = self.constant();
            self.draft.emit(Opcode::Load, &[register.into(), constant.into()]);
        }
        let is_binary = |it: &Word| {
            let header = self.draft.words.get(it.address().index().wrapping_sub(LITERALS.index()));
            it.has_tag(BOXED) && header.is_some_and(|&it| Header(it).is(Layout::Bytes))
        };
        let binary = self.draft.constants.iter().position(is_binary).unwrap() as i32;
        self.draft.emit(Opcode::Load, &[CURSOR, i32::from(Constant::FIRST_POOLED) + binary]);
        self.draft.emit(Opcode::StartMatch, &[CURSOR, CURSOR, 0]);
        self.draft.emit(Opcode::CallNative, &[0, Native::Myself as i32]);
    }

    /// Every label leads to the next instruction, and every jump to an earlier one.
    fn instruction(&mut self, opcode: Opcode, starts: &[usize]) {
        let size = opcode.size() + opcode.kinds().map(|it| it.width().size()).sum::<usize>();
        let (mut operands, mut list, mut arity) = (Vec::new(), Vec::new(), 0);
        for (kind, &name) in opcode.kinds().zip(opcode.operand_names()) {
            let operand = match kind {
                Kind::In if name == "cursor" && self.random.u8(..16) > 0 => CURSOR,
                Kind::Out if opcode == Opcode::Try => {
                    (Register::FIRST_Y + self.random.u8(..SLOTS)).into()
                }
                Kind::Out | Kind::In => self.register().into(),
                Kind::Far => Register::from_byte(self.register()).to_far().unwrap().into(),
                Kind::Label => 0,
                Kind::Jump | Kind::FarJump => {
                    self.pick(starts) as i32 - (self.draft.code.len() + size) as i32
                }
                Kind::Slots => self.random.u8(..=SLOTS).into(),
                Kind::Byte => self.pick(&EDGES[..8]),
                Kind::Count => self.pick(&EDGES),
                Kind::Int => self.pick(&EDGES) * self.pick(&[1, 1, 1, -1]),
                Kind::Atom => self.atom().into(),
                Kind::Constant => self.constant().into(),
                Kind::Types => (self.random.u16(..) & Types::all().bits()).into(),
                Kind::Function => {
                    let function = self.random.usize(1..self.arities.len());
                    arity = self.arities[function];
                    function as i32
                }
                Kind::Native => {
                    let native = self.pick(Native::ALL);
                    arity = native.arity();
                    native as i32
                }
                Kind::Sources | Kind::Cases | Kind::Segments | Kind::Pattern => {
                    list = self.list(opcode, kind, arity);
                    break;
                }
            };
            operands.push(operand);
        }
        operands.extend(list.into_iter().map(i32::from));
        self.draft.emit(opcode, &operands);
        if self.random.u8(..32) > 0 {
            self.draft.emit(Opcode::OnFail, &[0]);
        }
    }

    fn list(&mut self, opcode: Opcode, kind: Kind, arity: u8) -> Vec<u8> {
        let count = match opcode {
            Opcode::CallKeeping | Opcode::CallNative => arity,
            Opcode::Fun => self.random.u8(..=arity),
            Opcode::MapPut | Opcode::MapUpdate => 2 * self.random.u8(..20),
            Opcode::Take => 1,
            _ => self.random.u8(1..6),
        };
        let mut list = Vec::new();
        for value in 0..count.into() {
            match kind {
                Kind::Cases => list.extend(Case { value, label: 0 }.to_bytes()),
                Kind::Pattern => self.segment(true).write(&mut list),
                Kind::Segments => self.segment(false).write(&mut list),
                _ => {}
            }
            match kind {
                Kind::Cases | Kind::Pattern => {}
                _ if self.random.u8(..3) == 0 => Source::Constant(self.constant()).write(&mut list),
                _ => Source::Register(self.register()).write(&mut list),
            }
        }
        list
    }

    fn segment(&mut self, may_skip: bool) -> Segment {
        use SegmentKind::*;
        let kinds = [Integer, Integer, Float, Bits, Bits, Utf8, Utf16, Utf32, Skip];
        let (unit, register) = (self.pick(&EDGES) as u16, self.register());
        Segment {
            kind: self.pick(&kinds[..kinds.len() - usize::from(!may_skip)]),
            is_little: self.random.bool(),
            is_signed: self.random.bool(),
            size: self.pick(&[
                Size::Fixed(unit),
                Size::Variable { register, unit },
                Size::Whole { unit },
            ]),
        }
    }

    fn register(&mut self) -> u8 {
        match self.random.u8(..6) {
            0 => Register::FIRST_Y + self.random.u8(..SLOTS),
            1 => self.random.u8(..REGISTERS),
            _ => self.random.u8(..REGISTERS - 1),
        }
    }

    fn atom(&mut self) -> u16 {
        self.random.u16(..atom::WELL_KNOWN.len() as u16)
    }

    fn constant(&mut self) -> u16 {
        match self.random.u8(..8) {
            0 => self.atom(),
            _ => Constant::FIRST_POOLED + self.random.u16(..self.draft.constants.len() as u16),
        }
    }
}
