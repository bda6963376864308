//! Arrays, and the elements of `arguments`.

use mote_heap::{Address, Header, Heap, Layout, Word};

use super::{Attributes, Body, Class, Object, Shape};
use crate::bindings::Landmark;
use crate::machine::{Machine, OrFault, Result, Root};
use crate::pace::Pace;
use crate::value::{Value, boxed, constant};

/// A dense array's elements. Every slot of the vector from `length` on is a hole.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    pub array: Address,
    /// Zero while there is no vector.
    pub vector: Address,
    pub length: usize,
}

impl Dense {
    pub const HEADER: Header = Class::ARRAY.header(3);
    const ELEMENTS: usize = Object::FIRST_SLOT;
    pub const LENGTH: usize = Object::FIRST_SLOT + 1;
    /// A longer run of holes than this is not worth its memory.
    const WIDEST_GAP: usize = 1024;
    /// Asking for a greater length outright gives a sparse array.
    const LONGEST_PREALLOCATED: usize = 1 << 24;

    /// The elements of a dense array or of `arguments`, in RAM.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn in_ram(heap: &Heap, object: Object) -> Option<(Header, Dense)> {
        let at = object.0.index();
        let &[header, _, vector, length] = heap.ram().get(at..at + 4)?.first_chunk()?;
        let dense = Dense { array: object.0, vector: vector.address(), length: length.to_count() };
        (Class(Header(header).class()) <= Class::ARGUMENTS).then_some((Header(header), dense))
    }

    /// The elements of a dense array in RAM whose holes read as undefined, since no prototype has elements.
    #[inline(always)]
    pub fn plain(heap: &Heap, value: Value) -> Option<Dense> {
        let (header, dense) = Dense::in_ram(heap, value.as_object()?)?;
        (header == Dense::HEADER
            && heap.get(Root::IndexedPrototypes.address()) == Ok(constant::HOLE))
        .then_some(dense)
    }

    /// Whether its vector would be too large to keep for `length` elements.
    #[inline(always)]
    pub fn is_wasteful(&self, heap: &Heap, length: usize) -> bool {
        self.capacity(heap) > 4 * length + 16
    }

    #[inline(always)]
    pub fn element(&self, index: usize) -> Address {
        self.vector + 1 + index
    }

    #[inline(always)]
    pub fn capacity(&self, heap: &Heap) -> usize {
        if self.vector == Address(0) {
            0
        } else {
            heap.header(self.vector).map_or(0, Header::items)
        }
    }
}

/// In a sparse array's header.
const FIXED_LENGTH: u8 = 1;

impl Machine<'_> {
    pub(super) fn dense(&self, body: &Body) -> Result<Option<Dense>> {
        if body.class() > Class::ARGUMENTS {
            return Ok(None);
        }
        let [vector, length] = self.heap.array(body.internal(0))?;
        Ok(Some(Dense { array: body.home, vector: vector.address(), length: length.to_count() }))
    }

    pub fn plain_elements(&self, value: Value) -> Option<Dense> {
        Dense::plain(&self.heap, value)
    }

    /// The elements of a dense array or of `arguments`, wherever it is.
    pub fn elements_of(&self, value: Value) -> Result<Dense> {
        self.dense(&self.body(value.as_object().or_fault()?)?)?.or_fault()
    }

    /// An array of `length` holes, to be filled through [`Dense::element`].
    pub fn new_dense(&mut self, length: usize) -> Result<Dense> {
        self.new_elements(Class::ARRAY, self.landmark_shape(Landmark::ArrayShape)?, length)
    }

    pub fn new_elements(&mut self, class: Class, shape: Shape, length: usize) -> Result<Dense> {
        let vector = match length {
            0 => Word::ZERO,
            _ => boxed(self.allocate_paced(
                Header::new(Layout::Vector, length),
                constant::HOLE,
                Pace::SCAN.is_long(length),
            )?),
        };
        let array =
            self.allocate_object(class, shape, if class == Class::ARRAY { 2 } else { 3 })?.0;
        self.heap.write(array + Dense::ELEMENTS, &[vector, Word::count(length)])?;
        Ok(Dense { array, vector: vector.address(), length })
    }

    pub fn new_array(&mut self, prototype: Option<Object>, length: u32) -> Result<Object> {
        let shape = self.first_shape(Class::ARRAY, prototype)?;
        if length as usize <= Dense::LONGEST_PREALLOCATED {
            return Ok(Object(self.new_elements(Class::ARRAY, shape, length as usize)?.array));
        }
        let array = Object(self.new_elements(Class::ARRAY, shape, 0)?.array);
        self.put_length(array, length, true)?;
        Ok(array)
    }

    /// Makes sure of room for exactly `capacity` elements, or more if there already is.
    fn reserve_elements(&mut self, dense: &mut Dense, capacity: usize) -> Result<()> {
        if capacity > dense.capacity(&self.heap) {
            let tasks = self.tasks;
            let vector =
                self.allocate_paced(Header::new(Layout::Vector, capacity), constant::HOLE, false)?;
            self.copy_paced(dense.element(0), vector + 1, dense.length)?;
            dense.vector = vector;
            self.set_word(dense.array + Dense::ELEMENTS, boxed(vector))?;
            self.forget_tasks(tasks)?;
        }
        Ok(())
    }

    /// Makes sure of room for `length` elements, in steps that keep growth linear.
    pub fn grow_elements(&mut self, dense: &mut Dense, length: usize) -> Result<()> {
        if length <= dense.capacity(&self.heap) {
            return Ok(());
        }
        self.reserve_elements(dense, (length + length / 2 + 2).min(Header::MAX_LENGTH).max(length))
    }

    /// Drops elements, or adds holes within the capacity.
    pub fn set_dense_length(&mut self, dense: &mut Dense, length: usize) -> Result<()> {
        if let Some(dropped) = dense.length.checked_sub(length).filter(|&dropped| dropped > 0) {
            let mut capacity = dense.capacity(&self.heap);
            if dense.is_wasteful(&self.heap, length) {
                // The collector takes back whatever a shorter header leaves out.
                capacity = 2 * length + 8;
                self.set_word(dense.vector, Header::new(Layout::Vector, capacity).0)?;
            }
            let tasks = self.tasks;
            self.fill_paced(dense.element(length), dropped.min(capacity - length), constant::HOLE)?;
            self.forget_tasks(tasks)?;
        }
        dense.length = length;
        self.set_word(dense.array + Dense::LENGTH, Word::count(length))
    }

    pub fn push_element(&mut self, dense: &mut Dense, value: Value) -> Result<()> {
        let (word, index) = (self.store(value)?, dense.length);
        self.grow_elements(dense, index + 1)?;
        dense.length += 1;
        self.set_word(dense.element(index), word)?;
        self.set_word(dense.array + Dense::LENGTH, Word::count(dense.length))
    }

    /// Removes the first element in constant time, by moving the vector's header over it.
    pub fn shift_element(&mut self, dense: Dense) -> Result<()> {
        let capacity = dense.capacity(&self.heap).checked_sub(1).or_fault()?;
        self.set_word(dense.element(0), Header::new(Layout::Vector, capacity).0)?;
        self.set_word(dense.array + Dense::ELEMENTS, boxed(dense.element(0)))?;
        self.set_word(dense.array + Dense::LENGTH, Word::count(dense.length.saturating_sub(1)))
    }

    /// Stores a plain element, if that leaves the object dense.
    pub(super) fn put_dense(&mut self, body: &Body, index: usize, word: Word) -> Result<bool> {
        let Some(mut dense) = self.dense(body)? else { return Ok(false) };
        if index >= dense.length {
            if body.class() != Class::ARRAY || index > dense.length + Dense::WIDEST_GAP {
                return Ok(false);
            }
            self.grow_elements(&mut dense, index + 1)?;
            self.set_dense_length(&mut dense, index + 1)?;
        }
        self.set_word(dense.element(index), word)?;
        Ok(true)
    }

    /// Turns a dense array's elements into ordinary properties. Other objects are left alone.
    pub(super) fn make_sparse(&mut self, body: &mut Body) -> Result<()> {
        if body.class() == Class::ARRAY {
            self.tabulate_elements(body, 0)?;
            body.header = Class::SPARSE_ARRAY.header(3);
            self.set_word(body.home, body.header.0)?;
        }
        Ok(())
    }

    /// Makes a sparse array dense again if it has filled up, as one written from its end does.
    /// It looks only when the table is due to be rebuilt, which takes as long.
    pub(super) fn try_make_dense(&mut self, body: &mut Body) -> Result<()> {
        if body.header != Class::SPARSE_ARRAY.header(3) || !self.is_table(body.shape) {
            return Ok(());
        }
        let (table, length) = (self.table(body.shape)?, self.array_length(body)?.0 as usize);
        let is_ordinary = !table.summary.sealed && table.summary.prototype_id == 0;
        if !is_ordinary || table.used < table.capacity || length > 4 * table.used {
            return Ok(());
        }
        let (tasks, old) = (self.tasks, *body);
        let is_unusual = |machine: &Machine, position| {
            let property = machine.table_entry(table, position)?;
            Ok(property.is_some_and(|it| !it.key.0.is_int() || it.attributes != Attributes::PLAIN))
        };
        if self.count_paced(table.used, &is_unusual)? > 0 {
            return Ok(());
        }
        let shape = self.first_shape(Class::ARRAY, self.shape_prototype(body.shape)?)?;
        let vector = self.allocate_paced(
            Header::new(Layout::Vector, length),
            constant::HOLE,
            Pace::SCAN.is_long(table.used),
        )?;
        self.paced(Pace::SCAN, table.used, &mut |machine, mut positions| {
            positions.try_for_each(|position| match machine.table_entry(table, position)? {
                Some(element) => machine.set_word(
                    vector + 1 + element.key.0.to_count(),
                    machine.word_at(old.slot(position))?,
                ),
                None => Ok(()),
            })
        })?;
        self.forget_tasks(tasks)?;
        let record = [Dense::HEADER.0, shape.word(), boxed(vector), Word::count(length)];
        self.heap.write(body.home, &record)?;
        *body = Body { header: Dense::HEADER, at: body.home, shape, ..*body };
        Ok(())
    }

    /// Moves the elements into a table that has room for `extra` other properties.
    pub(super) fn tabulate_elements(
        &mut self,
        body: &mut Body,
        extra: usize,
    ) -> Result<super::table::Table> {
        let dense = self.dense(body)?.or_fault()?;
        let table = self.rebuild_table(body, extra, Some(dense))?;
        self.set_word(dense.array + Dense::ELEMENTS, Word::ZERO)?;
        Ok(table)
    }

    /// An array's length, and whether it may change.
    pub(super) fn array_length(&self, body: &Body) -> Result<(u32, bool)> {
        let length = self.value_at(body.home + Dense::LENGTH)?.as_length().or_fault()?;
        Ok((length, body.header.flags() & FIXED_LENGTH == 0))
    }

    /// A sparse array's elements past the new length are the caller's to remove.
    pub(super) fn put_length(&mut self, array: Object, length: u32, writable: bool) -> Result<()> {
        let mut body = self.changeable(array)?;
        let word = self.store(Value::unsigned(length))?;
        if let Some(mut dense) = self.dense(&body)? {
            let stays_dense = length as usize <= Dense::LONGEST_PREALLOCATED.max(dense.length);
            if stays_dense {
                // A length that is raised again and again must not copy the elements each time.
                let roomy =
                    (length as usize).max(dense.length + dense.length / 2).min(Header::MAX_LENGTH);
                if length as usize > dense.capacity(&self.heap) {
                    self.reserve_elements(&mut dense, roomy)?;
                }
                self.set_dense_length(&mut dense, length as usize)?;
                if writable {
                    return Ok(());
                }
            }
            self.make_sparse(&mut body)?;
        }
        self.set_word(
            body.home,
            body.header.with_flags(if writable { 0 } else { FIXED_LENGTH }).0,
        )?;
        self.set_word(body.home + Dense::LENGTH, word)
    }
}
