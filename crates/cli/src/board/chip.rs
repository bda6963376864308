//! A chip on a simulated bus, which answers as the scenario says.

use std::collections::BTreeMap;

use motevm::io::{Error, MOST_BYTES};

#[derive(Default)]
pub struct Chip {
    /// By the command that each follows.
    pub replies: BTreeMap<Vec<u8>, Vec<u8>>,
    pub fault: Option<Error>,
    /// How the latest I2C write, or this SPI transaction, began.
    heard: Vec<u8>,
    exchanged: usize,
}

impl Chip {
    /// The longest command that it has heard, and the reply.
    fn answer(&self) -> (&[u8], &[u8]) {
        let found = self.replies.iter().rfind(|(command, _)| self.heard.starts_with(command));
        found.map_or((&[], &[]), |(command, reply)| (command, reply))
    }

    /// A command outlasts its transaction, as a register's address does.
    pub fn i2c_transaction(&mut self, write: &[u8], read: &mut [u8]) {
        if !write.is_empty() {
            write.clone_into(&mut self.heard);
        }
        let mut reply = self.answer().1.iter();
        read.fill_with(|| reply.next().copied().unwrap_or(0));
    }

    pub fn restart_spi(&mut self) {
        self.heard.clear();
        self.exchanged = 0;
    }

    /// A reply starts at the byte after its command.
    pub fn exchange_spi(&mut self, byte: u8) -> u8 {
        let (command, reply) = self.answer();
        let answer = reply.get(self.exchanged - command.len()).copied().unwrap_or(0);
        if self.heard.len() < MOST_BYTES {
            self.heard.push(byte);
        }
        self.exchanged += 1;
        answer
    }
}
