//! What a manifest may grant, as users spell it.

use std::str::FromStr;

use motevm::io::Device;

use crate::spelling;

const LAST_PIN: u32 = Device::NO_PIN as u32 - 1;

/// Each class of device, what may narrow it, and the greatest of those.
const CLASSES: [(&str, &str, u32); 6] = [
    ("digital", "a pin", LAST_PIN),
    ("analog", "a pin", LAST_PIN),
    ("pwm", "a pin", LAST_PIN),
    ("i2c", "an address", 127),
    ("spi", "a select pin", LAST_PIN),
    ("serial", "a port", 255),
];

/// As the library has it, in UTF-16 units.
const LONGEST_APP_NAME: usize = 64;

/// In the one spelling that the library asks for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Capability(pub String);

impl FromStr for Capability {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (class, unit) = text.split_once(':').map_or((text, None), |it| (it.0, Some(it.1)));
        match (class, unit) {
            ("code", None) => return Ok(Capability(text.to_owned())),
            ("code", Some(_)) => return Err("`code` is followed by nothing".to_owned()),
            ("send" | "receive", app) => return messages(class, app.unwrap_or_default()),
            _ => {}
        }
        let Some((_, noun, most)) = CLASSES.into_iter().find(|it| it.0 == class) else {
            let known = [&CLASSES.map(|it| it.0)[..], &["send", "receive", "code"]].concat();
            let (list, suggestion) = (known.join(", "), spelling::suggest(class, known));
            return Err(format!("there is no capability `{class}`: they are {list}{suggestion}"));
        };
        let Some(unit) = unit else { return Ok(Capability(class.to_owned())) };
        let digits = unit.strip_prefix("0x").or(unit.strip_prefix("0X"));
        let number = digits.map_or(unit.parse(), |it| u32::from_str_radix(it, 16));
        match number.ok().filter(|&number| number <= most) {
            Some(address) if class == "i2c" => Ok(Capability(format!("i2c:{address:#04x}"))),
            Some(number) => Ok(Capability(format!("{class}:{number}"))),
            None => Err(format!("`{class}:` is followed by {noun}, from 0 to {most}")),
        }
    }
}

fn messages(class: &str, app: &str) -> Result<Capability, String> {
    let fits = (1..=LONGEST_APP_NAME).contains(&app.encode_utf16().count());
    if fits && !app.contains(char::is_whitespace) && (class, app) != ("send", "*") {
        return Ok(Capability(format!("{class}:{app}")));
    }
    let any = if class == "receive" { "`*` or " } else { "" };
    Err(format!(
        "`{class}:` is followed by {any}one app's name, of 1 to {LONGEST_APP_NAME} characters without spaces"
    ))
}

impl TryFrom<String> for Capability {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
