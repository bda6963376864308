//! A scenario file: what the world does to the board, and when.

use std::fmt;
use std::marker::PhantomData;

use motevm::io::{Device, Error};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Value;

pub const ANALOG_BITS: u32 = 12;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub end: Option<Time>,
    #[serde(deserialize_with = "entries")]
    digital: Vec<PinEntry<1>>,
    #[serde(deserialize_with = "entries")]
    analog: Vec<PinEntry<{ (1 << ANALOG_BITS) - 1 }>>,
    #[serde(deserialize_with = "entries")]
    serial: Vec<SerialEntry>,
    #[serde(deserialize_with = "entries")]
    i2c: Vec<I2cEntry>,
    #[serde(deserialize_with = "entries")]
    spi: Vec<SpiEntry>,
}

pub enum Input {
    Level { pin: u16, is_high: bool },
    Sample { pin: u16, value: u32 },
    Serial { port: u8, bytes: Vec<u8>, disconnects: bool },
    Chip { device: Device, command: Vec<u8>, reply: Option<Vec<u8>>, fault: Option<Error> },
}

impl Scenario {
    /// Each with its time. Those of one kind keep the file's order.
    pub fn into_inputs(self) -> impl Iterator<Item = (u64, Input)> {
        let digital = self.digital.into_iter().map(|PinEntry { at, pin, value }| {
            (at.0, Input::Level { pin: pin.0, is_high: value.0 == 1 })
        });
        let analog = self.analog.into_iter().map(|PinEntry { at, pin, value }| {
            (at.0, Input::Sample { pin: pin.0, value: value.0.into() })
        });
        let serial = self.serial.into_iter().map(|SerialEntry { at, port, data, disconnect }| {
            (at.0, Input::Serial { port: port.0 as u8, bytes: data.0, disconnects: disconnect })
        });
        let i2c = self.i2c.into_iter().map(|entry| {
            let device = Device::I2c { port: entry.port.0 as u8, address: entry.address.0 as u8 };
            (entry.at.0, chip(device, entry.command, entry.reply, entry.fault))
        });
        let spi = self.spi.into_iter().map(|entry| {
            let select = entry.select.map(|pin| pin.0);
            let device = Device::Spi { port: entry.port.0 as u8, select };
            (entry.at.0, chip(device, entry.command, entry.reply, None))
        });
        digital.chain(analog).chain(serial).chain(i2c).chain(spi)
    }
}

/// Serde's own words for `[serial]` in place of `[[serial]]` do not say what to write.
fn entries<'a, D: Deserializer<'a>, T: Deserialize<'a>>(input: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'a, T: Deserialize<'a>> Visitor<'a> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list of entries, each under a heading in [[double brackets]]")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, list: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }

    input.deserialize_seq(List(PhantomData))
}

fn chip(device: Device, command: Bytes, reply: Option<Bytes>, fault: Option<Fault>) -> Input {
    let fault = fault.map(|fault| match fault {
        Fault::Nack => Error::NoAcknowledge,
        Fault::Bus => Error::Failed,
    });
    Input::Chip { device, command: command.0, reply: reply.map(|reply| reply.0), fault }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a pin and a value")]
struct PinEntry<const MOST: u16> {
    #[serde(default)]
    at: Time,
    pin: Pin,
    value: UpTo<MOST>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with data")]
struct SerialEntry {
    at: Time,
    port: Port,
    data: Bytes,
    disconnect: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with an address")]
struct I2cEntry {
    #[serde(default)]
    at: Time,
    #[serde(default)]
    port: Port,
    address: UpTo<127>,
    #[serde(default)]
    command: Bytes,
    reply: Option<Bytes>,
    fault: Option<Fault>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a reply")]
struct SpiEntry {
    at: Time,
    port: Port,
    select: Option<Pin>,
    command: Bytes,
    reply: Option<Bytes>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fault {
    #[serde(alias = "NACK")]
    Nack,
    Bus,
}

type Pin = UpTo<{ Device::NO_PIN - 1 }>;
type Port = UpTo<255>;

#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
struct UpTo<const MOST: u16>(u16);

impl<const MOST: u16> TryFrom<Value> for UpTo<MOST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_integer().and_then(|number| number.try_into().ok());
        let number = number.filter(|&number| number <= MOST);
        number.map(UpTo).ok_or_else(|| format!("expected an integer from 0 to {MOST}"))
    }
}

/// Microseconds. A bare number is refused, since it could mean seconds or milliseconds.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Time(pub u64);

impl TryFrom<Value> for Time {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let micros = match value {
            Value::Integer(0) => Some(0),
            Value::String(text) => humantime::parse_duration(&text)
                .ok()
                .and_then(|duration| duration.as_micros().try_into().ok()),
            _ => None,
        };
        micros.map(Time).ok_or(r#"a time has a unit, like "250ms", "1.5s" or "2h 30min""#)
    }
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
struct Bytes(Vec<u8>);

impl TryFrom<Value> for Bytes {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let byte = |value: Value| value.as_integer()?.try_into().ok();
        let bytes = match value {
            Value::String(text) => Some(text.into_bytes()),
            Value::Array(values) => values.into_iter().map(byte).collect(),
            _ => None,
        };
        bytes.map(Bytes).ok_or("expected text, or a list of bytes from 0 to 255 like [0x19, 0x80]")
    }
}
