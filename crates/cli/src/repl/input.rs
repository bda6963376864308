//! The terminal or the pipe. A thread of its own reads it, so that timers go on meanwhile.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use mote_compile_js::is_incomplete;
use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};

use crate::error::{Error, check_output};

pub enum Typed {
    /// So far.
    Nothing,
    /// As many lines as it takes to be complete.
    Text(String),
    End,
}

pub struct Input {
    /// Has the thread prompt for one text.
    requests: Sender<()>,
    texts: Receiver<rustyline::Result<Typed>>,
    is_prompting: bool,
    /// Writes above the prompt, on a terminal.
    printer: Option<Box<dyn ExternalPrinter>>,
    /// Whether stdout's reader has gone.
    is_unheard: bool,
}

fn unreadable(error: ReadlineError) -> Error {
    Error::Usage(format!("cannot read the input: {error}"))
}

impl Input {
    pub fn open() -> Result<Self, Error> {
        let mut editor = DefaultEditor::new().map_err(unreadable)?;
        let printer = editor.create_external_printer().ok().map(|it| Box::new(it) as _);
        let ((requests, requested), (sender, texts)) = (channel(), channel());
        thread::spawn(move || {
            requested.iter().try_for_each(|()| sender.send(read(&mut editor)).ok())
        });
        Ok(Input { requests, texts, is_prompting: false, printer, is_unheard: false })
    }

    pub fn poll(&mut self, patience: Duration) -> Result<Typed, Error> {
        if self.is_unheard {
            return Ok(Typed::End);
        } else if !self.is_prompting {
            _ = self.requests.send(());
        }
        let typed = self.texts.recv_timeout(patience);
        self.is_prompting = typed.is_err();
        match typed {
            Ok(typed) => typed.map_err(unreadable),
            Err(RecvTimeoutError::Timeout) => Ok(Typed::Nothing),
            Err(RecvTimeoutError::Disconnected) => Ok(Typed::End),
        }
    }

    pub fn show(&mut self, text: &str) -> Result<(), Error> {
        let written = match &mut self.printer {
            _ if text.is_empty() => return Ok(()),
            Some(printer) if self.is_prompting => {
                printer.print(text.into()).map_err(io::Error::other)
            }
            _ => io::stdout().write_all(text.as_bytes()),
        };
        self.is_unheard = written.is_err();
        check_output(written)
    }
}

fn read(editor: &mut DefaultEditor) -> rustyline::Result<Typed> {
    let mut text = String::new();
    loop {
        let prompt = if text.is_empty() { "> " } else { "... " };
        match editor.readline(if io::stdin().is_terminal() { prompt } else { "" }) {
            Ok(line) if text.is_empty() && line.trim().is_empty() => continue,
            Ok(line) => text += &line,
            Err(ReadlineError::Interrupted) => {
                text.clear();
                continue;
            }
            Err(ReadlineError::Eof) if text.is_empty() => return Ok(Typed::End),
            Err(ReadlineError::Eof) => return Ok(Typed::Text(text)),
            Err(error) => return Err(error),
        }
        if !is_incomplete(&text) {
            editor.add_history_entry(&text)?;
            return Ok(Typed::Text(text));
        }
        text.push('\n');
    }
}
