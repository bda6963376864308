//! The collector against a model: whatever graph is built, exactly what is reachable survives, intact.

use std::collections::{BTreeSet, HashMap};

use mote_heap::{Address, Block, Error, Header, Heap, Layout, Need, Policy, Stop, Tag, Word};
use proptest::prelude::*;

const ROOTS: usize = 4;

fn no_stack(_: &mut [u64], _: &mut dyn FnMut(Word) -> Word) {}

fn words_on_stack(stack: &mut [u64], visit: &mut dyn FnMut(Word) -> Word) {
    stack.iter_mut().for_each(|slot| *slot = visit(Word(*slot as u32)).0.into());
}

fn pointer(at: Address) -> Word {
    Word::pointer(Tag::Second, at)
}

/// Runs `build` with `heap_words` of room.
fn with_room<T>(block: &mut Block, heap_words: usize, build: impl FnOnce(&mut Heap) -> T) -> T {
    block.divide(Need { heap_words, stack_slots: 0 }, Policy::Normal).unwrap();
    let mut heap = block.parts(&[]).unwrap().heap;
    let built = build(&mut heap);
    let top = heap.top();
    block.record(top, 0);
    built
}

/// An object whose first word is its number. The rest point to other objects, or look as if they did.
#[derive(Clone, Debug)]
struct Node {
    layout: Option<Layout>,
    edges: Vec<usize>,
}

impl Node {
    fn first_field(&self) -> usize {
        self.layout.is_some().into()
    }

    /// An ephemeron has only its key and its value, and no number.
    fn is_ephemeron(&self) -> bool {
        self.layout == Some(Layout::Record)
    }

    fn first_edge(&self) -> usize {
        if self.is_ephemeron() { 1 } else { self.first_field() + 1 }
    }

    fn size(&self) -> usize {
        self.first_edge() + self.edges.len()
    }
}

fn graphs() -> impl Strategy<Value = (Vec<Node>, [usize; ROOTS])> {
    let layouts =
        [None, Some(Layout::Vector), Some(Layout::Tuple), Some(Layout::Weak), Some(Layout::Limbs)];
    let layouts = [&layouts[..], &[Some(Layout::Record); 3]].concat();
    (1..120_usize).prop_flat_map(move |count| {
        let edges = prop_oneof![9 => 1..4_usize, 1 => 30..80_usize]
            .prop_flat_map(move |length| prop::collection::vec(0..count, length));
        let node =
            (prop::sample::select(layouts.clone()), edges).prop_map(|(layout, mut edges)| {
                edges.truncate(if layout.is_none() { 1 } else { usize::MAX });
                if layout == Some(Layout::Record) {
                    edges.resize(2, 0);
                }
                Node { layout, edges }
            });
        (prop::collection::vec(node, count), prop::array::uniform4(0..count))
    })
}

fn reachable(nodes: &[Node], roots: [usize; ROOTS]) -> BTreeSet<usize> {
    let (mut live, mut pending) = (BTreeSet::new(), roots.to_vec());
    while let Some(number) = pending.pop() {
        if live.insert(number)
            && !matches!(nodes[number].layout, Some(Layout::Weak | Layout::Limbs | Layout::Record))
        {
            pending.extend(&nodes[number].edges);
        }
        if pending.is_empty() {
            let entries = live.iter().map(|&it| &nodes[it]).filter(|node| node.is_ephemeron());
            let held = entries.filter(|entry| live.contains(&entry.edges[0]));
            pending.extend(held.map(|entry| entry.edges[1]).filter(|it| !live.contains(it)));
        }
    }
    live
}

fn build(heap: &mut Heap, nodes: &[Node], roots: [usize; ROOTS]) -> Vec<Address> {
    let places: Vec<_> = nodes.iter().map(|node| heap.reserve(node.size()).unwrap().0).collect();
    for (number, node) in nodes.iter().enumerate() {
        let header = node.layout.map(|layout| Header::new(layout, node.size() - 1).0);
        let start = match node.is_ephemeron() {
            true => [Some(Header::EPHEMERON.0), None],
            false => [header, Some(Word::count(number))],
        };
        let edges = node.edges.iter().map(|&edge| pointer(places[edge]));
        let words: Vec<_> = start.into_iter().flatten().chain(edges).collect();
        heap.slice_mut(places[number], words.len()).unwrap().copy_from_slice(&words);
    }
    for (root, number) in roots.into_iter().enumerate() {
        heap.set(Block::ROOTS + root, pointer(places[number])).unwrap();
    }
    places
}

/// Checks the heap against the model, and says where each live object now is.
fn check(
    heap: &Heap,
    nodes: &[Node],
    roots: [usize; ROOTS],
    built: &[Address],
) -> HashMap<usize, Address> {
    let live = reachable(nodes, roots);
    let root_words = heap.slice(Block::ROOTS, ROOTS).unwrap();
    let mut pending: Vec<_> = roots.into_iter().zip(root_words.iter().copied()).collect();
    let mut places = HashMap::new();
    while let Some((number, word)) = pending.pop() {
        assert!(word.has_tag(Tag::Second));
        if let Some(place) = places.insert(number, word.address()) {
            assert_eq!(place, word.address(), "one object became two");
            continue;
        }
        let node = &nodes[number];
        let fields =
            heap.slice(word.address() + (node.first_edge() - 1), 1 + node.edges.len()).unwrap();
        let identity = if node.is_ephemeron() { Header::EPHEMERON.0 } else { Word::count(number) };
        assert_eq!(fields[0], identity);
        for (&edge, &field) in node.edges.iter().zip(&fields[1..]) {
            match node.layout {
                Some(Layout::Record) if !live.contains(&node.edges[0]) => {
                    assert_eq!(field, Word::CLEARED)
                }
                Some(Layout::Limbs) => assert_eq!(field, pointer(built[edge])),
                Some(Layout::Weak) if !live.contains(&edge) => assert_eq!(field, Word::CLEARED),
                _ => pending.push((edge, field)),
            }
        }
    }
    assert_eq!(places.keys().copied().collect::<BTreeSet<_>>(), live);
    places
}

proptest! {
    #[test]
    fn exactly_the_reachable_survives((nodes, roots) in graphs()) {
        let mut memory = vec![u64::MAX; 1 << 14];
        let mut block = Block::create(&mut memory, ROOTS, Word::ZERO).unwrap();
        let empty = block.used_bytes();
        let built = with_room(&mut block, nodes.iter().map(Node::size).sum(), |heap| build(heap, &nodes, roots));

        block.collect(Policy::Normal, no_stack).unwrap();
        let mut places = check(&block.parts(&[]).unwrap().heap, &nodes, roots, &built);
        let live_words: usize = places.keys().map(|&number| nodes[number].size()).sum();
        prop_assert_eq!(block.used_bytes(), empty + 4 * live_words);

        for _ in 0..3 {
            block.collect(Policy::Stress, no_stack).unwrap();
            let moved = check(&block.parts(&[]).unwrap().heap, &nodes, roots, &built);
            prop_assert!(moved.iter().all(|(number, place)| places[number] != *place), "stress left one in place");
            places = moved;
        }
    }
}

/// Each cell leaves an object waiting to be scanned, far more of them than the mark stack holds.
#[test]
fn a_long_list_of_objects_survives_an_overflowing_mark_stack() {
    const CELLS: usize = 200_000;
    let mut memory = vec![0; 1 << 20];
    let mut block = Block::create(&mut memory, 1, Word::ZERO).unwrap();
    with_room(&mut block, 8 * CELLS, |heap| {
        let mut list = Word::ZERO;
        for number in 0..CELLS {
            heap.push([Word::ZERO; 2]).unwrap();
            let leaf = pointer(heap.push([Word::count(number); 2]).unwrap());
            let item = pointer(heap.push([leaf, Word::ZERO]).unwrap());
            list = pointer(heap.push([item, list]).unwrap());
        }
        heap.set(Block::ROOTS, list).unwrap();
    });
    let before = block.used_bytes();
    block.collect(Policy::Normal, no_stack).unwrap();
    assert_eq!(before - block.used_bytes(), 8 * CELLS);

    let heap = block.parts(&[]).unwrap().heap;
    let mut list = heap.get(Block::ROOTS).unwrap();
    for number in (0..CELLS).rev() {
        let [item, rest] = heap.array(list.address()).unwrap();
        assert_eq!(heap.get(heap.get(item.address()).unwrap().address()), Ok(Word::count(number)));
        list = rest;
    }
    assert_eq!(list, Word::ZERO);
}

/// Each value is the key of the entry before, and all the entries are reached before any key. Going
/// over them until nothing changed would take a pass for each.
#[test]
fn a_long_chain_of_ephemerons_lives_and_dies_with_its_first_key() {
    const LINKS: usize = 200_000;
    let mut memory = vec![0; 1 << 20];
    let mut block = Block::create(&mut memory, 2, Word::ZERO).unwrap();
    with_room(&mut block, 7 * LINKS, |heap| {
        let table = heap.allocate(Header::new(Layout::Vector, LINKS), Word::ZERO).unwrap();
        let mut value = Word::ZERO;
        for link in 1..=LINKS {
            let key = pointer(heap.push([Word::count(link); 2]).unwrap());
            let entry = heap.push([Header::EPHEMERON.0, key, value]).unwrap();
            heap.set(table + link, pointer(entry)).unwrap();
            value = key;
        }
        heap.slice_mut(Block::ROOTS, 2).unwrap().copy_from_slice(&[pointer(table), value]);
    });
    let before = block.used_bytes();
    block.collect(Policy::Normal, no_stack).unwrap();
    assert_eq!(block.used_bytes(), before);

    with_room(&mut block, 0, |heap| heap.set(Block::ROOTS + 1, Word::ZERO).unwrap());
    block.collect(Policy::Normal, no_stack).unwrap();
    assert_eq!(before - block.used_bytes(), 8 * LINKS);
    let heap = block.parts(&[]).unwrap().heap;
    let entries = heap.contents(heap.get(Block::ROOTS).unwrap().address()).unwrap();
    assert!(entries.iter().all(|&entry| heap.ephemeron(entry) == Some([Word::CLEARED; 2])));
}

#[test]
fn the_least_size_is_exactly_enough() {
    let mut memory = vec![0; 2000];
    let mut block = Block::create(&mut memory, 1, Word::ZERO).unwrap();
    for heap_words in 2..1800 {
        let need = Need { heap_words, stack_slots: heap_words % 7 };
        block.resize(block.least_size(need) - 1).unwrap();
        assert_eq!(block.divide(need, Policy::Normal), Err(Error::Full));
        block.resize(block.least_size(need)).unwrap();
        assert_eq!(block.divide(need, Policy::Normal), Ok(()));
    }
    assert_eq!(block.resize(Block::size_of_empty(1) - 1), Err(Error::Full));
}

#[test]
fn the_stack_moves_with_the_block_and_keeps_its_objects() {
    let mut memory = vec![u64::MAX; 1 << 12];
    let mut block = Block::create(&mut memory[..64], 0, Word::ZERO).unwrap();
    block.divide(Need { heap_words: 4, stack_slots: 1 }, Policy::Normal).unwrap();
    let mut parts = block.parts(&[]).unwrap();
    assert!(
        parts.upper[..parts.stack_base].iter().all(|&slot| slot == 0),
        "a new frame would see stale bits"
    );
    parts.heap.push([Word::ZERO; 2]).unwrap();
    parts.upper[parts.stack_base - 1] =
        pointer(parts.heap.push([Word::int(7); 2]).unwrap()).0.into();
    let top = parts.heap.top();
    block.record(top, 1);

    let mut block = Block::reopen(&mut memory).unwrap();
    block.resize(2000).unwrap();
    block.collect(Policy::Normal, words_on_stack).unwrap();
    let parts = block.parts(&[]).unwrap();
    let kept = Word(parts.upper[parts.stack_top] as u32).address();
    assert_eq!((kept, parts.heap.get(kept)), (Block::ROOTS, Ok(Word::int(7))));
}

#[test]
fn a_reference_outside_the_block_is_a_fault() {
    let mut memory = vec![0; 64];
    let mut block = Block::create(&mut memory, 1, Word::ZERO).unwrap();
    let rom = [Word::int(5)];
    let mut heap = block.parts(&rom).unwrap().heap;
    assert_eq!(heap.get(Address::ROM), Ok(Word::int(5)));
    assert_eq!(heap.set(Address::ROM, Word::ZERO), Err(Stop));
    assert_eq!(heap.get(Address::ROM + 1), Err(Stop));
    assert_eq!(heap.get(Address(128)), Err(Stop));
    assert_eq!(Header::new(Layout::Bytes, Header::MAX_LENGTH + 1), Header::TOO_LARGE);
    assert_eq!(Header::new(Layout::Bytes, Header::MAX_LENGTH).items(), Header::MAX_LENGTH);

    let mut memory = [0; 64];
    let mut block = Block::create(&mut memory, 1, Word::ZERO).unwrap();
    let mut heap = block.parts(&[]).unwrap().heap;
    assert_eq!(heap.refusal(), None);
    assert!(heap.allocate(Header::TOO_LARGE, Word::ZERO).is_err());
    assert_eq!(heap.refusal(), Some(Error::TooLarge));
    assert!(heap.allocate(Header::new(Layout::Bytes, Header::MAX_LENGTH), Word::ZERO).is_err());
    assert_eq!(heap.refusal(), Some(Error::Full));
}
