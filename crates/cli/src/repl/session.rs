//! One line after another: compiled, posted to app.js, and answered.

use std::time::Duration;

use mote_compile_js::{Line, compile_line};

use super::input::{Input, Typed};
use super::{Activity, FarEnd};
use crate::error::{Error, tell};

/// What the app writes after each reply.
const MARK: &str = "\x1e\n";
/// With the head of a byte string, a piece is 160 bytes.
const PIECE: usize = 158;
const PATIENCE: Duration = Duration::from_millis(10);

pub struct Session<'a> {
    far_end: &'a mut dyn FarEnd,
    package: Vec<u8>,
    input: Input,
    /// What has come and is yet to be shown, being less than a line.
    output: String,
    /// How many lines have been posted and not answered.
    unanswered: usize,
}

impl<'a> Session<'a> {
    pub fn start(
        far_end: &'a mut dyn FarEnd,
        package: Vec<u8>,
        input: Input,
    ) -> Result<Self, Error> {
        far_end.start(&package)?;
        Ok(Session { far_end, package, input, output: String::new(), unanswered: 0 })
    }

    pub fn run(mut self) -> Result<(), Error> {
        loop {
            match self.input.poll(PATIENCE)? {
                Typed::Nothing => _ = self.poll(Duration::ZERO)?,
                Typed::End => return Ok(()),
                Typed::Text(text) => match compile_line(&text) {
                    Ok(line) => self.evaluate(&line)?,
                    Err(error) => self.input.show(&format!("Uncaught {error}\n"))?,
                },
            }
        }
    }

    fn evaluate(&mut self, line: &Line) -> Result<(), Error> {
        let earlier = self.unanswered;
        self.unanswered += 1;
        let mut heading = vec![0x82, 0x1a];
        heading.extend((line.unit.len() as u32).to_be_bytes());
        heading.push(if line.awaits { 0xf5 } else { 0xf4 });
        let pieces = line.unit.chunks(PIECE).map(|it| [&[0x58, it.len() as u8], it].concat());
        for message in [heading].into_iter().chain(pieces) {
            while !self.far_end.post(&message)? {
                match self.poll(PATIENCE)? {
                    Activity::Running | Activity::Missed => {}
                    Activity::Stuck if self.far_end.post(&message)? => break,
                    Activity::Stuck => return self.restart("out of memory"),
                    Activity::Ended(_) => return Ok(()),
                }
            }
        }
        while self.unanswered > earlier {
            if matches!(self.poll(PATIENCE)?, Activity::Stuck) && self.unanswered > earlier {
                tell("mote: that line is waiting, and only another can wake it\n");
                break;
            }
        }
        Ok(())
    }

    /// Shows what the app has written, and restarts it if it has ended.
    fn poll(&mut self, patience: Duration) -> Result<Activity, Error> {
        let activity = self.far_end.poll(&mut self.output, patience)?;
        let whole =
            String::from_iter(self.output.drain(..self.output.rfind('\n').map_or(0, |it| it + 1)));
        self.unanswered = self.unanswered.saturating_sub(whole.matches(MARK).count());
        self.input.show(&whole.replace(MARK, ""))?;
        match &activity {
            Activity::Ended(reason) => self.restart(reason)?,
            Activity::Missed => self.unanswered = 0,
            Activity::Running | Activity::Stuck => {}
        }
        Ok(activity)
    }

    fn restart(&mut self, reason: &str) -> Result<(), Error> {
        tell(format_args!("mote: the REPL ended ({reason}), and starts afresh\n"));
        (self.output, self.unanswered) = (String::new(), 0);
        self.far_end.start(&self.package)
    }
}
