//! Regular expression literals, which reach the chip already compiled.

use mote_package::Text;
use mote_regexp::{Flags, Properties};
use oxc::ast::ast::RegExpLiteral;

use crate::Error;

pub fn compile(literal: &RegExpLiteral) -> Result<Vec<u8>, Error> {
    let invalid = |cause| Error::syntax(format_args!("Invalid regular expression: {cause}"));
    let letters = literal.regex.flags.to_string();
    let flags =
        Flags::parse(Text::Narrow(letters.as_bytes())).ok_or_else(|| invalid("invalid flags"))?;
    let pattern: Vec<_> = literal.regex.pattern.text.encode_utf16().map(u16::to_le_bytes).collect();
    let mut program = vec![0; 1024];
    loop {
        match mote_regexp::compile(
            Text::Wide(&pattern),
            flags,
            Properties::ALL,
            &mut program,
            &mut { u32::MAX },
        ) {
            Ok(None) => {}
            Ok(Some(length)) => return Ok(program[..length].to_vec()),
            Err(mote_regexp::Error::NoRoom) => program = vec![0; program.len() * 4],
            Err(error) => return Err(invalid(error.message())),
        }
    }
}
