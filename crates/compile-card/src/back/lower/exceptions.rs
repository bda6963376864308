//! `try`, `catch` and `finally`.

use mote_isa::card::Type;

use super::Lowering;
use super::statements::{Destination, Scope};
use crate::back::ir::{Block, BlockId, Catch, Function, Operation, Register, Value};
use crate::tree::{self, Statement};

/// The ways out of the code that a `finally` guards.
pub struct Finally {
    entrances: Vec<(Sequel, BlockId)>,
    /// It keeps the method's result meanwhile.
    pub result: Option<Register>,
}

/// What happens once a `finally` has run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    GoOn,
    Leave(Destination),
    Rethrow,
}

impl Finally {
    /// The block that runs it on the way to a destination.
    pub fn entrance(&mut self, destination: Destination, function: &mut Function) -> BlockId {
        let sequel = Sequel::Leave(destination);
        self.entrances.iter().find(|it| it.0 == sequel).map(|it| it.1).unwrap_or_else(|| {
            let block = function.add_block(Block::default());
            self.entrances.push((sequel, block));
            block
        })
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn try_catch(&mut self, body: &'a [Statement], catches: &'a [tree::Catch]) {
        let [end] = self.blocks();
        let catches: Vec<_> = catches.iter().map(|catch| (catch, self.blocks::<1>()[0])).collect();
        let outer = self.catches.len();
        for &(catch, handler) in catches.iter().rev() {
            self.catches.extend(catch.classes.iter().map(|&class| Catch { class, handler }));
        }
        self.start_new();
        self.statements(body);
        self.catches.truncate(outer);
        for (catch, handler) in catches {
            self.jump(end);
            self.start(handler);
            self.push(Some(self.locals[catch.local.0]), Operation::Caught, &[]);
            self.statements(&catch.body);
        }
        self.join(end);
    }

    pub(super) fn try_finally(
        &mut self,
        body: &'a [Statement],
        catches: &'a [tree::Catch],
        finally: &'a [Statement],
    ) {
        let [handler, completed, end] = self.blocks();
        let result = Some(self.function.result).filter(|&ty| ty != Type::Void);
        let result = result.map(|ty| self.function.add_register(ty));
        self.scopes.push(Scope::Finally(Finally { entrances: Vec::new(), result }));
        self.catches.push(Catch { class: self.hierarchy.throwable, handler });
        self.try_catch(body, catches);
        self.catches.pop();
        let Some(Scope::Finally(Finally { mut entrances, .. })) = self.scopes.pop() else {
            unreachable!("scopes are left in order")
        };
        entrances.push((Sequel::Rethrow, handler));
        entrances.extend(self.current.map(|_| (Sequel::GoOn, completed)));
        self.jump(completed);

        let exception = self.function.add_register(Type::Reference);
        let enter = |this: &mut Self, (sequel, entrance)| {
            this.start(entrance);
            if sequel == Sequel::Rethrow {
                this.push(Some(exception), Operation::Caught, &[]);
            }
        };
        let follow = |this: &mut Self, sequel| match sequel {
            Sequel::GoOn => this.jump(end),
            Sequel::Leave(Destination::Return) => {
                this.leave(Destination::Return, result.map(Value::from))
            }
            Sequel::Leave(destination) => this.leave(destination, None),
            Sequel::Rethrow => this.exit(Operation::Rethrow, &[exception.into()], &[]),
        };

        if matches!(finally, [] | [Statement::Expression(_)]) {
            // A copy for each way out is smaller than remembering which it was.
            for entrance in entrances {
                enter(self, entrance);
                self.statements(finally);
                follow(self, entrance.0);
            }
        } else {
            // With one copy, a `finally` within a `finally` cannot multiply.
            let ([shared], way) = (self.blocks(), self.function.add_register(Type::Number));
            let mut cases = Vec::new();
            for (number, &entrance) in (0..).zip(&entrances) {
                enter(self, entrance);
                let kept = [
                    (Sequel::Rethrow, Some(exception)),
                    (Sequel::Leave(Destination::Return), result),
                ];
                for (_, register) in
                    kept.into_iter().filter(|it| it.0 != entrance.0 && it.1.is_some())
                {
                    self.push(register, Operation::Unset, &[]);
                }
                self.assign(way, Value::of(Type::Number, number));
                self.jump(shared);
                cases.push((number, self.blocks::<1>()[0]));
            }
            self.start(shared);
            self.statements(finally);
            self.dispatch(way.into(), &cases[1..], cases[0].1);
            for ((sequel, _), (_, block)) in entrances.into_iter().zip(cases) {
                self.start(block);
                follow(self, sequel);
            }
        }
        self.join(end);
    }
}
