//! The built-in functions. Each does a bounded piece of work, or [pauses](crate::pace).

mod floats;
mod functions;
mod iolists;
mod numbers;
mod terms;

use mote_heap::{Address, Word};
use mote_isa::beam::term::NIL;
use mote_isa::beam::{Helper, Native, Opcode, atom};
use mote_kernel::Message;
use mote_number::math;

use crate::machine::Machine;
use crate::requests::Request;
use crate::stop::{BADARITH, OrStop, Result, Stop};
use crate::terms::{Comparison, Root, boolean, index, key};

/// Those that a native does not take are `[]`.
pub type Arguments = [Word; Native::MOST_ARGUMENTS];

impl Machine<'_> {
    /// `top` is where the heap goes back to if the native has to be called again.
    #[inline(never)]
    #[rustfmt::skip]
    pub fn call_native(&mut self, native: Native, arguments: Arguments, top: &mut Address) -> Result {
        let [first, second, third, _] = arguments;
        let terms = &mut self.terms;
        let logic = |operator: fn(bool, bool) -> bool| {
            boolean(first).zip(boolean(second)).map(|(left, right)| atom::boolean(operator(left, right))).or_badarg()
        };
        match native {
            Native::Negate => self.negate(first),
            Native::Plus => terms.number(first).map(|_| first).ok_or(BADARITH),
            Native::Complement => self.calculate(Opcode::Xor, first, Word::int(-1)),
            Native::Quotient => terms.quotient(first, second),
            Native::Abs => self.abs(first),
            Native::Float => terms.convert_to_float(first),
            Native::Trunc => terms.round_with(first, math::trunc),
            Native::Round => terms.round_with(first, numbers::round),
            Native::Floor => terms.round_with(first, math::floor),
            Native::Ceil => terms.round_with(first, math::ceil),
            Native::FloatText => self.float_text(first),
            _ if floats::is_math(native) => self.math(native, first, second),

            Native::Not => boolean(first).map(|it| atom::boolean(!it)).or_badarg(),
            Native::Both => logic(|left, right| left & right),
            Native::Either => logic(|left, right| left | right),
            Native::OneOf => logic(|left, right| left ^ right),
            Native::Head => terms.pair(first).map(|[head, _]| head).or_badarg(),
            Native::Tail => terms.pair(first).map(|[_, tail]| tail).or_badarg(),
            Native::Length => self.length(first),
            Native::Size => terms.arity(first).or_else(|| Some(terms.bits(first)?.len() / 8)).map(Word::count).or_badarg(),
            Native::TupleSize => terms.arity(first).map(Word::count).or_badarg(),
            Native::Element => terms.element(first, second).or_badarg(),
            Native::SetElement => self.set_element(first, second, third),
            Native::MakeTuple => self.make_tuple(first, second),
            Native::Overwrite => index(second).and_then(|at| terms.overwrite(first, at, third)).map(|()| first).or_badarg(),
            Native::ByteSize => terms.bits(first).map(|it| Word::count(it.len().div_ceil(8))).or_badarg(),
            Native::BitSize => terms.bits(first).map(|it| Word::count(it.len())).or_badarg(),
            Native::BinaryPart => terms.binary_part(first, second, third),
            Native::BinaryRange => match terms.tuple(second) {
                Some(&[start, length]) => terms.binary_part(first, start.word(), length.word()),
                _ => None.or_badarg(),
            },
            Native::Node => terms.node_of(first),
            Native::TryCompare => {
                let comparison = if third == atom::TRUE { Comparison::Strict } else { Comparison::Arithmetic };
                Ok(terms.try_compare(first, second, comparison).map_or(atom::UNDEFINED, |order| Word::int(order as i32)))
            }
            Native::TryJoin => self.try_join(first),
            Native::AtomText => terms.atom_to_binary(first),
            Native::Atom => terms.binary_to_atom(first),
            Native::IsPooled => Ok(atom::boolean(key(first).is_some())),
            Native::Parts => terms.parts(first),
            Native::Assemble => terms.assemble(first),

            Native::MapSize => self.root_node(first).map(|it| Word::count(it.size)),
            Native::MapGet => self.map_get(second, first)?.ok_or_else(|| self.terms.tagged_error(atom::BADKEY, first)),
            Native::IsMapKey => self.map_get(second, first).map(|it| atom::boolean(it.is_some())),
            Native::MapRank => self.rank(first, second).map(|it| it.map_or_else(|at| Word::int(!(at as i32)), Word::count)),
            Native::MapKeyAt => index(second).and_then(|at| terms.entry_at(first, at)).map(|[key, _]| key).or_badarg(),
            Native::MapValueAt => index(second).and_then(|at| terms.entry_at(first, at)).map(|[_, value]| value).or_badarg(),
            Native::MapRemoveAt => terms.remove_at(first, index(second).or_badarg()?),

            Native::IsFunction => terms.is_function(first, second),
            Native::MakeFun => terms.new_export(first, second, third),
            Native::Function => terms.describe_function(first),
            Native::Locate => terms.locate(first),
            Native::Raise => self.raise(first, second, third).and(Err(Stop::Diverted)),
            Native::Reraise => self.reraise(first, second, third).and(Err(Stop::Diverted)),

            Native::Myself => terms.new_pid(self.pid),
            Native::Local => Ok(terms.root(local(first))),
            Native::SetLocal => terms.set_root(local(first), second).map(|()| second),
            Native::HoldSignals => Ok(atom::boolean(core::mem::replace(&mut self.holds_signals, first == atom::TRUE))),
            Native::Enqueue => terms.enqueue(first).map(|()| atom::OK),
            Native::Queue => Ok(terms.root(Root::Queue)),
            Native::FetchMail => self.fetch_all(top).map(|()| atom::OK),
            Native::NewMark => Ok(terms.root(Root::QueueEnd)),
            Native::BindMark => terms.cons(second, first).and_then(|it| terms.set_root(Root::Mark, it)).map(|()| atom::OK),
            Native::UseMark => terms.use_mark(first).map(|()| atom::OK),
            Native::ClearMark => terms.set_root(Root::Mark, NIL).map(|()| atom::OK),
            Native::Yield => if self.task.is_some() { Ok(atom::TRUE) } else { Err(self.pause(NIL, Word::ZERO)) },
            Native::Micros => terms.new_i64(self.board.micros() as i64),
            Native::SecretBytes => self.board.secret_bits().map_or(Ok(atom::UNDEFINED), |it| terms.new_binary(&it.to_le_bytes())),
            Native::UnixMillis => terms.new_i64(self.board.unix_millis()),
            Native::PrintsResult => Ok(atom::boolean(self.program.prints_result)),
            Native::AtomCount => Ok(Word::count(usize::from(terms.unit.atoms.well_known) + terms.unit.atoms.keys().len())),
            Native::Restart => {
                (self.registers.top, self.registers.x[0]) = (self.registers.stack.len(), first);
                (self.pc, self.task) = (self.program.entry(Helper::Run), None);
                self.fuel -= 1;
                Err(Stop::Diverted)
            }

            Native::Spawn => self.spawn(first, second),
            Native::Signal => {
                let to = terms.pid(first).or_badarg()?;
                self.send(to, second, true)
            }
            _ => {
                self.request = Some(Request::Native(native, arguments));
                Err(Stop::Request)
            }
        }
    }

    fn fetch_all(&mut self, top: &mut Address) -> Result<()> {
        let may_take = |machine: &Self| {
            machine
                .mail
                .first()
                .is_some_and(|(message, _)| message == Message::Value || !machine.holds_signals)
        };
        while may_take(self) && self.fetch(top)? {
            if self.fuel <= 0 {
                return Err(Stop::Paused);
            }
        }
        Ok(())
    }
}

fn local(number: Word) -> Root {
    if number == Word::ZERO { Root::Dictionary } else { Root::State }
}
