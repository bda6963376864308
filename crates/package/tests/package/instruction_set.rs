use mote_package::instruction_set::Unencodable;

use self::toy::{Decoded, Kind, Opcode, op};

#[allow(dead_code, reason = "the macro declares more than these tests use")]
mod toy {
    mote_package::instruction_set! {
        operands {
            /// A byte.
            Byte: U8 as u8,
            /// A signed byte.
            Offset: I8 as i8,
            /// An index.
            Index: U16 as u16,
            /// A short integer.
            Short: I16 as i16,
            /// A long integer.
            Long: I32 as i32,
            /// Some bytes.
            Bytes: List as u8,
        }
        instructions {
            /// Has each narrow width.
            Mixed { byte: Byte, index: Index, short: Short },
            /// Has a list.
            Listed { byte: Byte, bytes: Bytes },
            /// Takes two bytes.
            Escaped = 256 { long: Long } -> Ends,
            /// Has a signed byte.
            Signed { offset: Offset },
        }
    }
}

fn encode(opcode: Opcode, operands: &[i32]) -> Result<Vec<u8>, Unencodable> {
    let mut code = Vec::new();
    opcode.encode(operands, &mut code).map(|()| code)
}

fn padded(code: &[u8]) -> Vec<u8> {
    [code, &[0; 8]].concat()
}

#[test]
fn instructions_round_trip() {
    let code = encode(Opcode::Mixed, &[255, 0xfffe, -2]).unwrap();
    assert_eq!(code, [0, 255, 0xfe, 0xff, 0xfe, 0xff]);
    let op::Mixed { byte, index, short } = op::Mixed::read(padded(&code).first_chunk().unwrap());
    assert_eq!((byte, index, short, op::Mixed::SIZE), (255, 0xfffe, -2, code.len()));

    let code = padded(&encode(Opcode::Escaped, &[i32::MIN]).unwrap());
    let decoded = Decoded::read(&code).unwrap();
    assert_eq!((decoded.opcode, decoded.size, &code[..2]), (Opcode::Escaped, 6, &[0xff, 0][..]));
    assert!(decoded.operands().eq([(Kind::Long, i32::MIN)]));

    let code = padded(&encode(Opcode::Listed, &[1, 7, 8, 9]).unwrap());
    let decoded = Decoded::read(&code).unwrap();
    assert_eq!((decoded.list, decoded.size), (&[7, 8, 9][..], 6));
}

#[test]
fn operands_must_fit_and_be_as_many_as_declared() {
    for operands in [[0, 0, -32_768], [255, 65_535, 32_767]] {
        assert!(encode(Opcode::Mixed, &operands).is_ok());
    }
    let too_wide =
        [[-1, 0, 0], [256, 0, 0], [0, -1, 0], [0, 65_536, 0], [0, 0, -32_769], [0, 0, 32_768]];
    for operands in too_wide.iter().map(|it| &it[..]).chain([&[0; 2][..], &[0; 4]]) {
        assert_eq!(encode(Opcode::Mixed, operands), Err(Unencodable));
    }
    assert!(encode(Opcode::Listed, &[0; 256]).is_ok());
    assert_eq!(encode(Opcode::Listed, &[0; 257]), Err(Unencodable));
    assert_eq!(encode(Opcode::Listed, &[0, 256]), Err(Unencodable));
}

#[test]
fn a_signed_byte_keeps_its_sign() {
    for value in [i8::MIN, -1, i8::MAX] {
        let code = padded(&encode(Opcode::Signed, &[value.into()]).unwrap());
        assert_eq!(op::Signed::read(code.first_chunk().unwrap()).offset, value);
        assert!(Decoded::read(&code).unwrap().operands().eq([(Kind::Offset, value.into())]));
    }
    for value in [-129, 128] {
        assert_eq!(encode(Opcode::Signed, &[value]), Err(Unencodable));
    }
}

#[test]
fn unknown_and_truncated_instructions_are_not_read() {
    assert!(Decoded::read(&padded(&[2])).is_none());
    assert!(Decoded::read(&padded(&[0xff, 2])).is_none());
    let code = encode(Opcode::Listed, &[0; 20]).unwrap();
    for length in 0..=code.len() {
        assert_eq!(Decoded::read(&code[..length]).is_some(), length == code.len());
    }
}
