//! The link's commands, carried out.

use mote_link::{Command, Endpoint, Reply, Request, Service, TAIL_SIZE};

use super::{Cause, Device, Flash, Outcome, Port, PublicKey, Slot};
use crate::Board;
use crate::engines::HAS_PROCESSES;

/// One way in for `mote install` and the other commands, such as a UART or a socket. It holds two frames
/// of `FRAME` bytes, which is at least 320. A device may have several.
pub struct Link<const FRAME: usize = 320> {
    endpoint: Endpoint<FRAME>,
    claim: Claim,
}

/// The install that a link began.
struct Claim {
    serial: u32,
    /// The last bytes that the signed command said its package has. Its pieces have only tickets.
    tail: [u8; TAIL_SIZE],
}

impl<const FRAME: usize> Link<FRAME> {
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Link { endpoint: Endpoint::new(), claim: Claim { serial: 0, tail: [0; TAIL_SIZE] } }
    }

    /// Moves what bytes it can without waiting, and does a piece of any request. Call it before each
    /// [step](Device::step), and do not sleep while it gives true.
    pub fn poll<B: Board, F: Flash>(
        &mut self,
        device: &mut Device<B, F>,
        board: &mut B,
        port: &mut dyn Port,
    ) -> bool {
        self.endpoint.poll(port, &mut Server { device, board, claim: &mut self.claim })
    }
}

struct Server<'s, 'a, B, F> {
    device: &'s mut Device<'a, B, F>,
    board: &'s mut B,
    claim: &'s mut Claim,
}

impl<B: Board, F: Flash> Service for Server<'_, '_, B, F> {
    fn trusted_keys(&self) -> &[PublicKey] {
        self.device.settings.trusted_keys
    }

    fn micros(&mut self) -> u32 {
        self.board.micros() as u32
    }

    /// The first three words never repeat on this device, however poor its entropy.
    fn challenge(&mut self) -> Outcome<[u32; 5]> {
        let device = &mut *self.device;
        let epoch = device.epoch.map_or_else(|| device.store.fresh_number(), Ok);
        let epoch = device.managed(epoch)?;
        device.challenges = device.challenges.wrapping_add(1);
        device.epoch = Some(epoch).filter(|_| device.challenges != u32::MAX);
        let noise = [self.board.entropy(), self.board.entropy()];
        Ok([(epoch >> 32) as u32, epoch as u32, device.challenges, noise[0], noise[1]])
    }

    fn answer(
        &mut self,
        Request { command, argument, data }: Request,
        reply: &mut Reply,
    ) -> Outcome<u32> {
        let device = &mut *self.device;
        let slot = Slot(argument.min(u8::MAX.into()) as u8);
        let name = str::from_utf8(data).unwrap_or_default();
        match command {
            Command::Hello => {}
            // Another link is waiting for the journal, and two that took turns would undo each other's work.
            _ if device.is_managing
                && (command == Command::Finish || command.needs_signature()) =>
            {
                return Err(Cause::Busy.into());
            }
            Command::Device => reply.push(bytemuck::bytes_of(&device.report(self.board))),
            Command::App => {
                reply.push(bytemuck::bytes_of(&device.app_report(slot)?));
                reply.push(device.store.name(slot));
            }
            Command::Crash => reply.push(device.store.crash(slot).unwrap_or_default()),
            Command::Log => {
                let (start, bytes) = device.log.read(argument, self.board.micros());
                reply.push(bytes);
                return Ok(start);
            }
            Command::Begin => {
                let tail = *data.first_chunk().ok_or(Cause::NotUnderstood)?;
                let begun = device.begin_install(argument);
                device.install.is_linked = true;
                begun?;
                *self.claim = Claim { serial: device.install.serial, tail };
            }
            Command::Piece | Command::Finish if self.claim.serial != device.install.serial => {
                return Err(Cause::Interrupted.into());
            }
            Command::Piece => {
                let taken = device.store.received().checked_sub(argument as usize);
                let rest = taken.and_then(|taken| data.get(taken..)).ok_or(Cause::Interrupted)?;
                if device.append(rest)? < rest.len() {
                    return Err(Cause::Busy.into());
                }
            }
            Command::Finish => {
                device
                    .store
                    .staged()
                    .filter(|it| it.ends_with(&self.claim.tail))
                    .ok_or(Cause::Interrupted)?;
                return device.conclude().map(|slot| slot.0.into());
            }
            Command::Start => device.start(name)?,
            Command::Stop => device.stop(name)?,
            Command::Remove => device.remove(name)?,
            Command::Keep => device.keep(name)?,
            Command::Post if !HAS_PROCESSES => return Err(Cause::Undelivered.into()),
            Command::Post => {
                let app = device.life(slot)?.app().ok_or(Cause::Undelivered)?;
                device.vm.post(app, data).map_err(|_| Cause::Undelivered)?;
            }
            #[cfg(feature = "card")]
            Command::Transmit => {
                if argument == 1 {
                    device.reset_card();
                }
                device.send_to_card(data)?;
            }
            #[cfg(feature = "card")]
            Command::Response => {
                let response = device.peek_at_response()?;
                let (length, rest) = (response.len(), response.get(argument as usize..));
                reply.push(rest.unwrap_or_default());
                if argument as usize + reply.length() >= length {
                    device.card_response()?;
                }
                return Ok(length as u32);
            }
            #[cfg(not(feature = "card"))]
            Command::Transmit | Command::Response => return Err(Cause::NoCard.into()),
        }
        Ok(0)
    }
}
