//! Calling a program's functions, and completing its promises.

use mote_js::Process;
use mote_kernel::{App, Board, NoBoard, Pid, Reason, Status};

use crate::{Arguments, Error, FromValue, IntoValue, Outcome, Result, Scope, Value, Vm};

/// A call that is under way. Its process keeps it until [`Vm::finish_call`] has given its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Call {
    pub process: Pid,
    /// It is retained, and is for [`Scope::outcome`].
    pub value: Value,
}

/// A promise for a driver to complete. A native makes one, keeps a copy, and returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Deferred {
    process: Pid,
    promise: Value,
}

impl Deferred {
    pub fn new(scope: &mut Scope) -> Result<Deferred> {
        let promise = scope.promise()?;
        Ok(Deferred { process: scope.process()?, promise: scope.retain(promise)? })
    }
}

impl IntoValue for Deferred {
    fn into_value(self, _: &mut Scope) -> Result<Value> {
        Ok(self.promise)
    }
}

impl<B: Board> Vm<'_, B> {
    /// An app's first process, while that is alive.
    pub fn first_process(&mut self, app: App) -> Result<Pid> {
        let first = self.kernel.first_process(app).ok_or(Error::Ended)?;
        self.kernel.pid(first).map_err(|_| Error::Ended)
    }

    /// Visits a JavaScript process between its turns. It is [`Error::Busy`] while a device is moving the package.
    pub fn enter<T>(
        &mut self,
        process: Pid,
        visit: impl FnOnce(&mut Scope) -> Result<T>,
    ) -> Result<T> {
        let (kernel, board) = (&mut self.kernel, &mut NoBoard);
        let index = kernel.find(process).ok_or(Error::Ended)?;
        let app = kernel.app(index).map_err(|_| Error::Ended)?;
        let is_loaded = self.library.packages.get(usize::from(app.0)).is_some_and(Option::is_some);
        let program = self.library.select(app, &self.extensions);
        let program = program.ok_or(if is_loaded { Error::Busy } else { Error::Ended })?;
        let program = program.js().ok_or(Error::OtherEngine)?;
        let process = &mut Process { program, kernel, board, index };
        visit(&mut Scope::new(process, &self.extensions.natives))
    }

    /// Keeps an app's first process from ending for lack of work, so that it can be called later.
    pub fn keep_alive(&mut self, app: App) -> Result<()> {
        self.first_process(app).and_then(|process| self.enter(process, |scope| scope.keep_alive()))
    }

    /// Calls a global or exported function of an app's first process, and steps until that returns.
    /// If that takes more than `reductions`, or the function waits, this gives [`Error::Unfinished`]
    /// and the function carries on unwatched. After [`Error::Threw`], [`Self::error`] has the text.
    pub fn call<R: FromValue>(
        &mut self,
        board: &mut B,
        app: App,
        name: &str,
        arguments: impl Arguments,
        reductions: u32,
    ) -> Result<R> {
        let call = self.start_call(app, name, arguments)?;
        self.await_call(board, call, reductions);
        self.end_call(app, call)
    }

    /// As [`Self::finish_call`], but a call that has no outcome yet is given up.
    pub fn end_call<R: FromValue>(&mut self, app: App, call: Call) -> Result<R> {
        let outcome = self.finish_call(call, R::from_value);
        if let Err(Error::Unfinished) = outcome {
            self.enter(call.process, |scope| scope.release(call.value))?;
        } else if let Err(Error::Ended) = outcome {
            self.failed = Some(app);
        }
        outcome
    }

    /// As [`Self::call`], but the function runs in later steps. It also [keeps the app
    /// alive](Self::keep_alive).
    pub fn start_call(&mut self, app: App, name: &str, arguments: impl Arguments) -> Result<Call> {
        let process = self.first_process(app)?;
        self.enter(process, |scope| {
            scope.keep_alive()?;
            let name = scope.string(name)?;
            let value = arguments.with_values(scope, |scope, values| scope.call(name, values))?;
            Ok(Call { process, value: scope.retain(value)? })
        })
    }

    /// Steps until a call has an outcome, nothing can run, or the reductions are spent. An app that
    /// ends meanwhile is reported by the next [step](Self::step).
    pub fn await_call(&mut self, board: &mut B, call: Call, reductions: u32) {
        let is_done = &mut |vm: &mut Self| {
            vm.enter(call.process, |scope| scope.outcome(call.value)) != Ok(Outcome::Pending)
        };
        let (end, mut ended) = (self.statistics().reductions + u64::from(reductions), 0_u32);
        while let left @ 1.. = end.saturating_sub(self.statistics().reductions) {
            let Status::Ended(app, _) = self.run(board, left as u32, is_done) else { break };
            ended |= 1 << app.0;
        }
        let apps = (0..App::MOST as u8).filter(|app| ended & 1 << app != 0);
        apps.for_each(|app| self.kernel.repeat_news(App(app)));
    }

    /// Gives what `read` makes of a call's result, or [`Error::Unfinished`] if it should be asked again.
    pub fn finish_call<R>(
        &mut self,
        call: Call,
        read: impl FnOnce(&mut Scope, Value) -> Result<R>,
    ) -> Result<R> {
        let (buffer, mut length) = (&mut [0; Reason::LONGEST], None);
        let result = self.enter(call.process, |scope| {
            let outcome = scope.outcome(call.value)?;
            if outcome != Outcome::Pending {
                scope.release(call.value)?;
            }
            match outcome {
                Outcome::Pending => Err(Error::Unfinished),
                Outcome::Returned(value) => read(scope, value),
                Outcome::Threw { text, .. } => {
                    let text = scope.text(text).unwrap_or_default();
                    length = Some(text.floor_char_boundary(buffer.len()));
                    buffer.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte);
                    Err(Error::Threw)
                }
            }
        });
        if let Some(text) = length.and_then(|length| str::from_utf8(buffer.get(..length)?).ok()) {
            self.failed = None;
            self.kernel.set_last_error(text);
        }
        result
    }

    /// Fulfils a promise. A second time it is [`Error::Stale`], and if its process has gone, [`Error::Ended`].
    pub fn resolve(&mut self, deferred: Deferred, value: impl IntoValue) -> Result<()> {
        self.enter(deferred.process, |scope| {
            value.into_value(scope).and_then(|value| scope.settle(deferred.promise, Ok(value)))
        })
    }

    /// Rejects a promise with an `Error`.
    pub fn reject(&mut self, deferred: Deferred, message: &str) -> Result<()> {
        self.enter(deferred.process, |scope| {
            scope.error(message).and_then(|error| scope.settle(deferred.promise, Err(error)))
        })
    }
}
