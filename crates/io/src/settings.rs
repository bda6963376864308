//! What an app asks for when it opens a device. Levels and edges are those on the wire.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Settings {
    Digital(DigitalSettings),
    /// The board may give any resolution. The runtime drops the bits that were not asked for.
    Analog {
        bits: Option<u32>,
    },
    Pwm {
        hz: Option<u32>,
    },
    I2c(I2cSettings),
    Spi(SpiSettings),
    Serial(SerialSettings),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    #[default]
    Input,
    InputPullUp,
    InputPullDown,
    InputPullUpDown,
    Output,
    OutputOpenDrain,
}

impl Mode {
    /// In the order of the numbers that apps know them by.
    pub const ALL: [Mode; 6] = [
        Mode::Input,
        Mode::InputPullUp,
        Mode::InputPullDown,
        Mode::InputPullUpDown,
        Mode::Output,
        Mode::OutputOpenDrain,
    ];

    pub fn is_output(self) -> bool {
        matches!(self, Mode::Output | Mode::OutputOpenDrain)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DigitalSettings {
    pub mode: Mode,
    /// Whether an input reports each of these edges.
    pub rising: bool,
    pub falling: bool,
    pub starts_high: bool,
    /// Whether an output is off when it is high, and so should be left high.
    pub active_low: bool,
}

impl DigitalSettings {
    pub fn reports(&self, was_high: bool, is_high: bool) -> bool {
        was_high != is_high && if is_high { self.rising } else { self.falling }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct I2cSettings {
    pub hz: u32,
    pub clock: u16,
    pub data: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpiSettings {
    pub hz: u32,
    pub clock: u16,
    pub input: Option<u16>,
    pub output: Option<u16>,
    /// The clock's polarity is bit 1, and its phase is bit 0.
    pub mode: u8,
    pub selects_high: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SerialSettings {
    pub baud: u32,
    pub hardware_flow_control: bool,
    pub receive: Option<u16>,
    pub transmit: Option<u16>,
    pub data_terminal_ready: Option<u16>,
    pub request_to_send: Option<u16>,
    pub clear_to_send: Option<u16>,
    pub data_set_ready: Option<u16>,
}
