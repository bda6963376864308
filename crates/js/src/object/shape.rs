//! Shapes, which say what properties an object has, and what it inherits from.
//!
//! A *chained* shape is shared and never changes: it adds one property to its parent. A chain starts
//! at a first shape, of which there is one for each class and prototype. The other kind of shape is
//! a [table](super::table), which belongs to one object.

use mote_heap::{Address, Header, Layout, Word};

use super::{Attributes, Class, Object};
use crate::bindings::Landmark;
use crate::cache::{Access, Question};
use crate::machine::{Machine, Result};
use crate::strings::PropertyKey;
use crate::unique::scatter;
use crate::value::{boxed, constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub Address);

/// One of a shape's properties.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub key: PropertyKey,
    pub position: usize,
    pub attributes: Attributes,
}

impl Shape {
    /// In both kinds of shape: an object, null, or the hole for an exotic object.
    pub const PROTOTYPE: usize = 1;
    /// An object with more properties than this has a table.
    pub const LONGEST_CHAIN: usize = 32;

    #[inline(always)]
    pub const fn word(self) -> Word {
        boxed(self.0)
    }
}

const HEADER: Header = Class::SHAPE.header(4);

/// A chained shape's fields.
#[derive(Clone, Copy)]
struct Node {
    prototype: Word,
    /// `hash:20 attributes:4 count:6`
    summary: u32,
    /// In a first shape: how many properties its objects have been seen to get.
    parent: Word,
    /// In a first shape: the class.
    key: Word,
}

const PARENT: usize = 3;

impl Node {
    fn new(
        prototype: Word,
        parent: Word,
        key: Word,
        count: usize,
        attributes: Attributes,
        hash: u32,
    ) -> Node {
        let facts = u32::from(attributes.bits()) << 6 | count as u32;
        Node { prototype, summary: scatter(hash ^ facts) >> 12 << 10 | facts, parent, key }
    }

    fn count(self) -> usize {
        self.summary as usize & 0x3f
    }

    fn property(self) -> Property {
        let attributes = Attributes::from_bits_retain((self.summary >> 6) as u8 & 0xf);
        Property { key: PropertyKey(self.key), position: self.count() - 1, attributes }
    }

    fn to_words(self) -> [Word; 5] {
        [HEADER.0, self.prototype, Word::count(self.summary as usize), self.parent, self.key]
    }

    fn is_same_shape(self, other: Node) -> bool {
        (self.summary, self.key, self.prototype) == (other.summary, other.key, other.prototype)
            && (self.count() == 0 || self.parent == other.parent)
    }
}

impl Machine<'_> {
    fn node(&self, shape: Shape) -> Option<Node> {
        let [header, prototype, summary, parent, key] = self.heap.array(shape.0).ok()?;
        (header == HEADER.0).then(|| Node {
            prototype,
            summary: summary.to_count() as u32,
            parent,
            key,
        })
    }

    /// The nodes that add a property, from the last added.
    fn chain(&self, shape: Shape) -> impl Iterator<Item = Node> {
        let parent = |node: &Node| self.node(Shape(node.parent.address()));
        let nodes = core::iter::successors(self.node(shape), parent);
        nodes.take_while(|node| node.count() > 0).take(Shape::LONGEST_CHAIN)
    }

    pub fn is_table(&self, shape: Shape) -> bool {
        self.heap.header(shape.0).is_ok_and(|header| header.is(Layout::Vector))
    }

    pub fn shape_hash(&self, shape: Shape) -> Result<u32> {
        Ok(self.node(shape).map_or(0, |node| node.summary))
    }

    pub fn shape_prototype(&self, shape: Shape) -> Result<Option<Object>> {
        self.word_at(shape.0 + Shape::PROTOTYPE).map(Object::of)
    }

    /// How many positions are in use, those of deleted properties included.
    pub fn positions(&self, shape: Shape) -> Result<usize> {
        self.node(shape).map_or_else(|| Ok(self.table(shape)?.used), |node| Ok(node.count()))
    }

    pub fn find_property(&self, shape: Shape, key: PropertyKey) -> Result<Option<Property>> {
        if self.is_table(shape) {
            return self.find_in_table(self.table(shape)?, key);
        }
        Ok(self.chain(shape).find(|node| node.key == key.0).map(Node::property))
    }

    pub fn property_at(&self, shape: Shape, position: usize) -> Result<Option<Property>> {
        if self.is_table(shape) {
            return self.table_entry(self.table(shape)?, position);
        }
        Ok(self.chain(shape).find(|node| node.count() == position + 1).map(Node::property))
    }

    /// The shape of a new object.
    pub fn first_shape(&mut self, class: Class, prototype: Option<Object>) -> Result<Shape> {
        let prototype = prototype.map_or(constant::NULL, Object::word);
        let question = Question::FirstShape(class.0).key();
        if let Some(entry) = self.cache.find(Access::Ask, prototype, question) {
            return Ok(Shape(Address(entry.place)));
        }
        let shape = self.find_first_shape(class, prototype)?;
        self.cache.remember(Access::Ask, prototype, question, shape.0.0, 0);
        Ok(shape)
    }

    fn find_first_shape(&mut self, class: Class, prototype: Word) -> Result<Shape> {
        let class_word = Word::count(class.0.into());
        // The instructions that make literals take these from ROM, and the rest must agree with them.
        for landmark in [Landmark::ObjectShape, Landmark::ArrayShape, Landmark::FunctionShape] {
            let shape = self.landmark_shape(landmark)?;
            if self
                .node(shape)
                .is_some_and(|node| (node.prototype, node.key) == (prototype, class_word))
            {
                return Ok(shape);
            }
        }
        let id = Object::of(prototype).map_or(Ok(0), |prototype| self.make_prototype(prototype))?;
        let prototype = if class.is_exotic() { constant::HOLE } else { prototype };
        let hash = scatter(id) ^ class_word.0 << 10;
        self.unique_shape(Node::new(
            prototype,
            Word::ZERO,
            class_word,
            0,
            Attributes::empty(),
            hash,
        ))
    }

    /// The chained shape with one more property.
    pub fn extended(
        &mut self,
        shape: Shape,
        key: PropertyKey,
        attributes: Attributes,
    ) -> Result<Shape> {
        let parent = self.node(shape).ok_or(mote_heap::Stop)?;
        let hash = parent.summary ^ scatter(self.stable_hash(key.0)?);
        self.unique_shape(Node::new(
            parent.prototype,
            shape.word(),
            key.0,
            parent.count() + 1,
            attributes,
            hash,
        ))
    }

    fn unique_shape(&mut self, node: Node) -> Result<Shape> {
        let is_same = |machine: &mut Machine, member: Word| {
            let other = machine.node(Shape(member.address())).filter(|_| member.is_pointer());
            Ok(other.is_some_and(|other| other.is_same_shape(node)))
        };
        if let Some(found) = self.find_unique(node.summary, &is_same)? {
            return Ok(Shape(found.address()));
        }
        let shape = Shape(self.heap.push(node.to_words())?);
        self.add_unique(shape.word())?;
        Ok(shape)
    }

    /// How many slots to give a plain object that starts with this shape.
    pub fn expected_properties(&self, first: Shape) -> usize {
        self.node(first).map_or(0, |node| node.parent.to_count())
    }

    /// What the library's own literals have taught is no guide to a program's objects.
    #[cfg(feature = "bootstrap")]
    pub fn forget_expected_properties(&mut self, first: Landmark) -> Result<()> {
        self.set_word(self.binding(first.binding())?.address() + PARENT, Word::ZERO)
    }

    /// Notes that an object has had to grow to reach `shape`, so that the next of its kind need not.
    pub fn learn_size(&mut self, shape: Shape) -> Result<()> {
        let (count, oldest) = (self.positions(shape)?, self.chain(shape).last());
        let first = Shape(oldest.map_or(shape.word(), |node| node.parent).address());
        if !first.0.in_rom() && self.expected_properties(first) < count {
            self.set_word(first.0 + PARENT, Word::count(count))?;
            self.cache.clear();
        }
        Ok(())
    }
}
