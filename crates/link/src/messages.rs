//! What requests and replies hold. Every field is little-endian.

use bytemuck::{Pod, Zeroable};

pub const PROTOCOL_VERSION: u8 = 1;
/// Every device takes frames of this many bytes, before escaping.
pub const LEAST_FRAME: usize = 320;
/// How much of a package's end [`Command::Begin`] carries. In a signed one it is part of the signature.
pub const TAIL_SIZE: usize = 16;

/// It starts a request or a reply, and data follows it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The computer chooses it, and the reply has the same.
    pub sequence: u16,
    /// A [`Command`], or [`Header::REPLY`].
    pub command: u8,
    /// In a request, the kind of its proof. In a reply, zero or a [`Cause`](crate::Cause).
    pub status: u8,
    /// The command's argument or result, or the refusal's figure.
    pub figure: u32,
}

impl Header {
    pub const SIZE: usize = size_of::<Header>();
    pub const REPLY: u8 = 0xff;

    pub fn split(message: &[u8]) -> Option<(Header, &[u8])> {
        let (header, data) = message.split_first_chunk::<{ Self::SIZE }>()?;
        Some((bytemuck::must_cast(*header), data))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Gives a [`Greeting`]. It needs no proof.
    Hello,
    /// Gives a [`DeviceReport`].
    Device,
    /// Gives an [`AppReport`] and a name, for the slot in the argument.
    App,
    /// Gives that slot's last [`Crash`] and its text, or nothing.
    Crash,
    /// Gives the [log](crate::log) from the position in the argument, and the position that it really starts at.
    Log,
    /// Gives the card's response from the offset in the argument, and its whole length.
    Response,
    /// Takes the bytes of the package that start at the argument.
    Piece,
    /// Checks the package, and installs it.
    Finish,
    /// Makes room for a package of the argument's length. The data is its [tail](TAIL_SIZE).
    Begin,
    /// The data of these four is an app's name.
    Start,
    Stop,
    Remove,
    /// Drops the app's previous version.
    Keep,
    /// Sends the data, which is plain data, to the app in the argument's slot.
    Post,
    /// Gives the card the data, which is a command APDU. If the argument is 1, the card is reset first.
    Transmit,
}

impl Command {
    pub const ALL: [Command; 15] = {
        use Command::*;
        [
            Hello, Device, App, Crash, Log, Response, Piece, Finish, Begin, Start, Stop, Remove,
            Keep, Post, Transmit,
        ]
    };

    /// Whether a ticket will not do, since a ticket says nothing of what it came with.
    pub fn needs_signature(self) -> bool {
        self as u8 >= Command::Begin as u8
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Greeting {
    pub protocol: u8,
    /// 1 if the device trusts no key, and so asks for no proof.
    pub is_open: u8,
    /// The longest frame that it takes or sends, before escaping.
    pub frame: u16,
    /// What the next signature must cover. The device has never sent it before.
    pub challenge: [u32; 5],
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DeviceReport {
    /// The board's clock, modulo 2^32.
    pub micros: u32,
    /// The RAM for apps, and how much of it they have.
    pub memory: u32,
    pub memory_used: u32,
    /// The flash for packages, and how much of it is free.
    pub flash: u32,
    pub flash_free: u32,
    /// The flash for the apps' data.
    pub data: u32,
    /// The position of the [log](crate::log)'s end, and how much before that it still has.
    pub log_end: u32,
    pub log_kept: u32,
    pub slots: u16,
    /// 1 for the full profile, and 0 for the lean one.
    pub is_full: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Phase(pub u8);

impl Phase {
    /// It stays so through a reset.
    pub const STOPPED: Phase = Phase(0);
    /// It is being verified, or is waiting to be restarted.
    pub const STARTING: Phase = Phase(1);
    pub const RUNNING: Phase = Phase(2);
    /// Its processes ended by themselves. It starts again at the next reset.
    pub const FINISHED: Phase = Phase(3);
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AppReport {
    pub version: [u16; 3],
    pub previous_version: [u16; 3],
    pub has_previous: u8,
    pub phase: Phase,
    /// How often it has crashed since it last ran for long.
    pub crashes: u16,
    /// Its package's.
    pub length: u32,
    pub checksum: u32,
    pub processes: u32,
    pub memory_used: u32,
    pub memory_quota: u32,
    pub storage_used: u32,
    pub storage_quota: u32,
    /// The time that it has run, modulo 2^32.
    pub micros: u32,
}

/// How a crash is sent, and kept in the store. The reason's text follows it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Crash {
    /// The version that crashed.
    pub version: [u16; 3],
    /// Zero, or the [`Cause`](crate::Cause) if it could not start at all.
    pub cause: u16,
}
