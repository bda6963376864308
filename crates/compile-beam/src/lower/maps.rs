//! Reading and making maps.

use mote_isa::beam::{Instruction as I, Register};

use super::{Lowerer, Result, is_far};
use crate::ir::{Label, MOST_LIST, Value};
use crate::read::Operand::{self, List};
use crate::read::{Code, Op};
use crate::term::Term;

/// The most pairs in an instruction, if both of each are constants.
const MOST_PAIRS: usize = MOST_LIST / 6;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_map(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::HasMapFields, [Operand::Label(or), map, List(keys)]) => {
                let (or, map, unused) = (self.label(*or), self.input(map)?, self.scratch()?);
                for key in keys {
                    self.map_get(unused, map, &self.value(key)?, or)?;
                }
            }
            (Code::GetMapElements, [Operand::Label(or), map, List(pairs)]) => {
                let (or, map) = (self.label(*or), self.input(map)?);
                let mut reads = Vec::new();
                for [key, to] in pairs.as_chunks().0 {
                    reads.push((self.value(key)?, self.register(to)?));
                }
                // One that overwrites an input must come last.
                let keys = Vec::from_iter(reads.iter().map(|(key, _)| key.clone()));
                reads.sort_by_key(|&(_, to)| (to == map, keys.contains(&to.into())));
                for (key, to) in reads {
                    self.map_get(to, map, &key, or)?;
                }
            }
            (Code::PutMapAssoc | Code::PutMapExact, [fail, map, to, _, List(pairs)]) => {
                let (on_fail, pairs) = (self.on_fail(fail), self.values(pairs)?);
                let (to, map, pairs) = (self.register(to)?, self.value(map)?, pairs.as_chunks().0);
                match (op.code, with_keys(&map, pairs)) {
                    (Code::PutMapExact, _) => self.map_put(true, to, map, pairs, on_fail)?,
                    (_, None) => self.map_put(false, to, map, pairs, None)?,
                    (_, Some(template)) => {
                        let rest = pairs.iter().filter(|[_, value]| value.constant().is_none());
                        let rest = Vec::from_iter(rest.cloned());
                        self.map_put(true, to, template.into(), &rest, None)?;
                    }
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn map_get(&mut self, to: Register, map: Register, key: &Value, or: Label) -> Result {
        self.scoped(|this| {
            let instruction = match key {
                Value::Constant(Term::Atom(key)) => {
                    I::MapGetAtom { to: this.target(to)?, map, key: key.clone(), or }
                }
                _ => I::MapGet { key: this.near(key)?, to: this.target(to)?, map, or },
            };
            this.emit(instruction);
            Ok(())
        })
    }

    fn map_put(
        &mut self,
        must_exist: bool,
        to: Register,
        mut map: Value,
        pairs: &[[Value; 2]],
        on_fail: Option<Label>,
    ) -> Result {
        let can_share = |[key, value]: &[Value; 2]| {
            matches!(key, Value::Constant(Term::Atom(_) | Term::Small(_))) && !is_far(value)
        };
        let runs = pairs.chunk_by(|left, right| can_share(left) && can_share(right));
        let mut groups = runs.flat_map(|run| run.chunks(MOST_PAIRS)).peekable();
        if groups.peek().is_none() {
            return self.assign(to, &map);
        }
        let mut partial = None;
        while let Some(group) = groups.next() {
            let next = match (groups.peek(), partial) {
                (None, _) => to,
                (_, Some(partial)) => partial,
                (_, None) => *partial.insert(self.scratch()?),
            };
            self.scoped(|this| {
                let (map, pairs) = (this.near(&map)?, this.sources(group.as_flattened())?);
                let to = this.target(next)?;
                let instruction = match must_exist {
                    true => I::MapUpdate { to, map, pairs },
                    false => I::MapPut { to, map, pairs },
                };
                this.emit_guarded(instruction, on_fail);
                Ok(())
            })?;
            map = next.into();
        }
        Ok(())
    }
}

/// A constant map that already has the new keys, so that all the maps made from it share them.
fn with_keys(map: &Value, pairs: &[[Value; 2]]) -> Option<Term> {
    let Term::Map(entries) = map.constant()? else { return None };
    let mut entries = entries.to_vec();
    for [key, value] in pairs {
        entries.push((key.constant()?.clone(), value.constant().cloned().unwrap_or(Term::Nil)));
    }
    let mut keys = crate::Set::default();
    pairs.iter().all(|[key, _]| keys.insert(key)).then(|| Term::map(entries))
}
