//! Writes .beam files.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub mod op {
    pub const LABEL: u8 = 1;
    pub const FUNC_INFO: u8 = 2;
    pub const INT_CODE_END: u8 = 3;
    pub const CALL_EXT: u8 = 7;
    pub const ALLOCATE: u8 = 12;
    pub const DEALLOCATE: u8 = 18;
    pub const RETURN: u8 = 19;
    pub const REMOVE_MESSAGE: u8 = 21;
    pub const LOOP_REC: u8 = 23;
    pub const LOOP_REC_END: u8 = 24;
    pub const WAIT: u8 = 25;
    pub const IS_EQ_EXACT: u8 = 43;
    pub const IS_NONEMPTY_LIST: u8 = 56;
    pub const SELECT_VAL: u8 = 59;
    pub const MOVE: u8 = 64;
    pub const GET_LIST: u8 = 65;
    pub const CALL_EXT_ONLY: u8 = 78;
    pub const APPLY_LAST: u8 = 113;
    pub const GC_BIF2: u8 = 125;
    pub const PUT_TUPLE2: u8 = 164;
    pub const INIT_YREGS: u8 = 172;
    pub const BS_MATCH: u8 = 182;
    pub const GET_RECORD_FIELD: u8 = 191;
}

#[derive(Clone, Debug)]
pub enum Operand {
    Unsigned(i64),
    Int(i64),
    Atom(&'static str),
    X(i64),
    Y(i64),
    Label(i64),
    List(Vec<Operand>),
    Import(&'static str, &'static str, u8),
    /// In the external term format, without its version.
    Literal(Vec<u8>),
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    atoms: Vec<&'static str>,
    code: Vec<u8>,
    imports: Vec<[u32; 3]>,
    exports: Vec<[u32; 3]>,
    literals: Vec<Vec<u8>>,
    attributes: Vec<u8>,
    /// Whether it has the tables of OTP 28: compact lengths of atoms, and plain literals.
    pub is_recent: bool,
}

impl Module {
    pub fn new(name: &'static str) -> Module {
        Module { atoms: vec![name], ..Module::default() }
    }

    pub fn name(&self) -> &str {
        self.atoms[0]
    }

    pub fn with_attribute(mut self, key: &str, value: &str) -> Module {
        let list = |element: &[u8]| [&[108, 0, 0, 0, 1], element, &[106]].concat();
        let pair = [&[104, 2][..], &atom(key), &list(&atom(value))].concat();
        self.attributes = [&[131][..], &list(&pair)].concat();
        self
    }

    /// Starts a function. Its own labels are from 1,000 up, which leaves the rest for its code.
    pub fn export(&mut self, name: &'static str, arity: u8) -> &mut Self {
        use Operand::*;
        let clause = 1000 + 2 * self.exports.len() as i64;
        let export = [self.atom(name), arity.into(), clause as u32 + 1];
        self.exports.push(export);
        let info = [Atom(self.atoms[0]), Atom(name), Unsigned(arity.into())];
        self.label(clause).op(op::FUNC_INFO, info).label(clause + 1)
    }

    /// The label that raises `function_clause` in the last function.
    pub fn clause(&self) -> Operand {
        Operand::Label(998 + 2 * self.exports.len() as i64)
    }

    pub fn label(&mut self, label: i64) -> &mut Self {
        self.op(op::LABEL, [Operand::Unsigned(label)])
    }

    pub fn op<const N: usize>(&mut self, opcode: u8, operands: [Operand; N]) -> &mut Self {
        self.code.push(opcode);
        operands.into_iter().for_each(|operand| self.operand(operand));
        self
    }

    pub fn tail_call(&mut self, module: &'static str, name: &'static str, arity: u8) -> &mut Self {
        self.op(
            op::CALL_EXT_ONLY,
            [Operand::Unsigned(arity.into()), Operand::Import(module, name, arity)],
        )
    }

    fn atom(&mut self, text: &'static str) -> u32 {
        if !self.atoms.contains(&text) {
            self.atoms.push(text);
        }
        self.atoms.iter().position(|it| *it == text).unwrap() as u32 + 1
    }

    fn operand(&mut self, operand: Operand) {
        let (tag, number) = match operand {
            Operand::Unsigned(number) => (0, number),
            Operand::Int(number) => (1, number),
            Operand::Atom(text) => (2, self.atom(text).into()),
            Operand::X(number) => (3, number),
            Operand::Y(number) => (4, number),
            Operand::Label(number) => (5, number),
            Operand::Import(module, name, arity) => {
                let import = [self.atom(module), self.atom(name), arity.into()];
                self.imports.push(import);
                (0, self.imports.len() as i64 - 1)
            }
            Operand::Literal(bytes) => {
                self.code.extend(compact(7, 4));
                self.literals.push([&[131][..], &bytes].concat());
                (0, self.literals.len() as i64 - 1)
            }
            Operand::List(operands) => {
                self.code.extend([compact(7, 1), compact(0, operands.len() as i64)].concat());
                return operands.into_iter().for_each(|operand| self.operand(operand));
            }
        };
        self.code.extend(compact(tag, number));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let count = self.atoms.len() as i32;
        let mut atoms = if self.is_recent { -count } else { count }.to_be_bytes().to_vec();
        for text in &self.atoms {
            atoms.extend(if self.is_recent {
                compact(0, text.len() as i64)
            } else {
                vec![text.len() as u8]
            });
            atoms.extend(text.bytes());
        }
        let table = |rows: &[[u32; 3]]| {
            let fields = rows.as_flattened().iter().flat_map(|field| field.to_be_bytes());
            length(rows).into_iter().chain(fields).collect()
        };
        let chunks: [(&[u8], Vec<u8>); 6] = [
            (b"AtU8", atoms),
            (b"Code", [&[0, 0, 0, 16][..], &[0; 16], &self.code, &[op::INT_CODE_END]].concat()),
            (b"ImpT", table(&self.imports)),
            (b"ExpT", table(&self.exports)),
            (b"LitT", self.literal_chunk()),
            (b"Attr", self.attributes.clone()),
        ];
        let mut body = b"BEAM".to_vec();
        for (name, bytes) in chunks {
            body.extend([name, &length(&bytes), &bytes].concat());
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [&b"FOR1"[..], &length(&body), &body].concat()
    }

    fn literal_chunk(&self) -> Vec<u8> {
        let mut plain = length(&self.literals).to_vec();
        self.literals.iter().for_each(|it| plain.extend([&length(it)[..], it].concat()));
        if self.is_recent {
            return [&[0; 4][..], &plain].concat();
        }
        let mut encoder = ZlibEncoder::new(length(&plain).to_vec(), Compression::fast());
        encoder.write_all(&plain).unwrap();
        encoder.finish().unwrap()
    }
}

fn length<T>(items: &[T]) -> [u8; 4] {
    (items.len() as u32).to_be_bytes()
}

fn compact(tag: u8, number: i64) -> Vec<u8> {
    match number {
        0..16 => vec![(number as u8) << 4 | tag],
        16..2048 => vec![((number >> 8) as u8) << 5 | 0b1000 | tag, number as u8],
        _ if tag == 1 => [&[6 << 5 | 0b11000 | tag][..], &number.to_be_bytes()].concat(),
        _ => [&[2 << 5 | 0b11000 | tag][..], &(number as i32).to_be_bytes()].concat(),
    }
}

/// An atom in the external term format.
pub fn atom(text: &str) -> Vec<u8> {
    [&[119, text.len() as u8], text.as_bytes()].concat()
}

/// A list of bytes in the external term format.
pub fn string(text: &str) -> Vec<u8> {
    [&[107, 0, text.len() as u8], text.as_bytes()].concat()
}
