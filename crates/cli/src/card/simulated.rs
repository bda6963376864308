//! A simulated device that is used only for its card.

use motevm::device::{CardReport, Cause, Device, Outcome};

use crate::board::{BoardOptions, Host};
use crate::error::{Error, tell};
use crate::sim::flash::FileFlash;

const SLICE: u32 = 100_000;

type SimulatedDevice<'a> = Device<'a, Host, FileFlash>;

pub struct Simulated<'a> {
    pub device: SimulatedDevice<'a>,
    board: Host,
    traces: bool,
    /// As it was after the last exchange.
    last: CardReport,
}

impl<'a> Simulated<'a> {
    pub fn new(device: SimulatedDevice<'a>, traces: bool) -> Result<Self, Error> {
        let board = Host::new(BoardOptions::default())?;
        Ok(Simulated { device, board, traces, last: CardReport::default() })
    }

    /// Repeats a request, and steps the device between, until it is no longer busy.
    pub fn patiently<T>(
        &mut self,
        mut ask: impl FnMut(&mut SimulatedDevice) -> Outcome<T>,
    ) -> Outcome<T> {
        loop {
            match ask(&mut self.device) {
                Err(refusal) if refusal.cause == Cause::Busy => self.step(),
                outcome => return outcome,
            }
        }
    }

    pub fn step(&mut self) {
        _ = self.device.step(&mut self.board, SLICE);
    }

    /// Steps until the card has deleted what it was asked to.
    fn settle(&mut self) {
        while !self.device.is_card_idle() {
            self.step();
        }
    }

    pub fn reset(&mut self) {
        self.device.reset_card();
    }

    /// The command is given up, as by a reset, if it runs until `is_abandoned`.
    pub fn transmit(
        &mut self,
        command: &[u8],
        mut is_abandoned: impl FnMut() -> bool,
    ) -> Result<Vec<u8>, Error> {
        if self.traces {
            tell(format_args!("> {}\n", hex::encode_upper(command)));
        }
        let sent = self.patiently(|device| device.send_to_card(command));
        let response = sent.and_then(|()| {
            self.patiently(|device| match device.card_response() {
                Err(_) if is_abandoned() => {
                    device.reset_card();
                    Ok(vec![0x6f, 0])
                }
                response => response.map(Vec::from),
            })
        });
        let response = response.map_err(|cause| Error::Failed(cause.to_string()))?;
        let is_status = self.device.card_exception().is_none_or(|it| it.is_status());
        if self.traces {
            tell(format_args!("< {}\n", hex::encode_upper(&response)));
        }
        match self.exception() {
            Some(text) if !is_status => tell(format_args!("Uncaught {text}\n")),
            Some(text) if self.traces => tell(format_args!("  {text}\n")),
            _ => {}
        }
        self.settle();
        self.trace_memory("command");
        Ok(response)
    }

    pub fn exception(&self) -> Option<String> {
        let (package, mut text) = (|slot| self.device.package(slot), String::new());
        self.device.card_exception()?.describe(&package, &mut |it| text += it);
        Some(text)
    }

    pub fn trace_memory(&mut self, what: &str) {
        let now = self.device.card_report().unwrap_or_default();
        let last = std::mem::replace(&mut self.last, now);
        if self.traces {
            tell(format_args!(
                "  {what}: flash writes {} ({} B), erases {}; persistent {} of {} B, transient {} of {} B\n",
                now.writes - last.writes,
                now.bytes_written - last.bytes_written,
                now.erases - last.erases,
                now.used.persistent,
                now.capacity.persistent,
                now.used.transient,
                now.capacity.transient,
            ));
        }
    }
}
