//! Bytes as people write them: in either case, perhaps with spaces, colons, commas or dashes between.

use std::str::FromStr;

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Hex(pub Vec<u8>);

impl FromStr for Hex {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Hex, Self::Err> {
        let is_separator = |it: char| it.is_whitespace() || matches!(it, ':' | ',' | '-');
        let text = text.to_ascii_lowercase();
        // Each group is whole bytes, so that a dropped digit cannot shift the rest.
        let groups = text.split(is_separator).map(|it| hex::decode(it.trim_start_matches("0x")));
        let groups = groups.collect::<Result<Vec<_>, _>>();
        let groups = groups.map_err(|_| "bytes are pairs of hexadecimal digits, like A0000001")?;
        Ok(Hex(groups.concat()))
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Hex, Self::Error> {
        text.parse()
    }
}
