//! Copying a term out of one block and into another.
//!
//! A packed term is its word and then its objects, which point to each other by their places in it.
//! Literals stay where they are. The objects that are yet to be looked through are themselves the
//! queue of work, so neither direction needs a stack.
//!
//! While the work goes on it is plain data to the collector, which would leave its addresses stale.
//! So a collection starts it again.

use mote_heap::{Address, Header, Heap, Layout, Word};
use mote_isa::beam::term::{BOXED, class};

use crate::machine::Machine;
use crate::marks::{ABANDONED, UNPACKING};
use crate::pace::{PIECE, Task};
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Bits, Terms};

/// An object that holds the count of collections when it was begun, how many of its words have been
/// looked through, and then a packed term.
#[derive(Clone, Copy, Debug)]
pub struct Packet {
    object: Address,
    pub words: usize,
}

impl Packet {
    const PREAMBLE: usize = 3;

    pub fn start(self) -> Address {
        self.object + Self::PREAMBLE
    }

    pub fn end(self) -> Address {
        self.start() + self.words
    }

    /// Makes it into a record, which needs no more room.
    pub fn replace(self, mut heap: Heap, record: [Word; Self::PREAMBLE]) -> Result {
        Ok(heap.write(self.object, &record).map(|()| self.word())?)
    }

    fn word(self) -> Word {
        Word::pointer(BOXED, self.object)
    }
}

/// How far the word at which a scan has arrived takes it: over an object's header, or its plain data.
#[inline(always)]
fn stride(word: Word) -> usize {
    Header::of(word).filter(|header| !header.holds_words()).map_or(1, Header::size)
}

#[inline(always)]
fn is_in_block(word: Word) -> bool {
    word.is_pointer() && !word.address().in_rom()
}

/// A word of a packed term that now lies at `start`.
#[inline(always)]
fn relocated(word: Word, start: Address) -> Word {
    if is_in_block(word) { word.moved_to(start + word.address().index()) } else { word }
}

/// Has the pointers of a packed term, which now lies at `start`, lead there. It goes on from `scanned`
/// for at most a piece, and says how far it got.
#[inline]
pub fn relocate(words: &mut [Word], start: Address, mut scanned: usize) -> usize {
    for _ in 0..PIECE {
        let Some(word) = words.get_mut(scanned) else { break };
        *word = relocated(*word, start);
        scanned += stride(*word);
    }
    scanned
}

/// Packs a small term that has no slices, at the top of the heap, and gives its number of words.
#[inline]
fn pack_small(heap: &mut Heap, term: Word) -> Option<usize> {
    let top = heap.top().index();
    let (objects, free) = heap.ram_mut().split_at_mut_checked(top)?;
    let packed = free.get_mut(Packet::PREAMBLE..free.len().min(PIECE))?;
    *packed.first_mut()? = term;
    let (mut scanned, mut words) = (0, 1);
    while scanned < words {
        let word = *packed.get(scanned)?;
        if is_in_block(word) {
            let object = objects.get(word.address().index()..)?;
            let size = match Header::of(*object.first()?) {
                Some(header) if Terms::is_slice(header) => return None,
                header => header.map_or(2, Header::size),
            };
            packed.get_mut(words..words + size)?.copy_from_slice(object.get(..size)?);
            *packed.get_mut(scanned)? = word.moved_to(Address(words as u32));
            words += size;
        }
        scanned += stride(word);
    }
    Some(words)
}

impl Terms<'_> {
    /// Copies an object to the top of the heap, but not what it points to. Gives its new pointer.
    #[inline]
    fn pack_object(&mut self, word: Word, start: Address) -> Result {
        let (from, to) = (word.address(), self.heap.top());
        let packed = word.moved_to(Address(to.0 - start.0));
        match Header::of(self.heap.get(from)?) {
            None => _ = self.heap.push(self.heap.array::<2>(from)?)?,
            Some(header) if Terms::is_slice(header) => self.pack_slice(word, packed.address())?,
            Some(_) => _ = self.heap.duplicate(from)?,
        }
        Ok(packed)
    }

    /// Only its own bytes go. If it is on byte boundaries, it becomes a plain binary.
    fn pack_slice(&mut self, slice: Word, place: Address) -> Result<()> {
        let bits = self.bits(slice).or_fault()?;
        let whole = Bits { start: bits.start / 8 * 8, end: bits.end.next_multiple_of(8), ..bits };
        if whole != bits {
            let (start, end) = (bits.start - whole.start, bits.end - whole.start);
            self.new_slice(class::SLICE, Bits { binary: place + 4, start, end })?;
        }
        let copy = self.reserve_binary(whole.len() / 8)?;
        self.copy_bits(whole, copy, 0)
    }
}

impl Machine<'_> {
    /// The packet of an earlier run and how much of it has been looked through, if that still holds.
    #[inline]
    fn unfinished_packet(&self) -> Result<Option<(Packet, usize)>> {
        let Some(Task { object, .. }) = self.task else { return Ok(None) };
        let [header, collections, scanned] = self.terms.heap.array(object.address())?;
        let words = Header(header).items().saturating_sub(Packet::PREAMBLE - 1);
        let (packet, scanned) = (Packet { object: object.address(), words }, scanned.0 as usize);
        let holds = collections.0 == self.terms.heap.collections() || scanned >= words;
        Ok(holds.then_some((packet, scanned)))
    }

    fn note_progress(&mut self, packet: Packet, scanned: usize) -> Result<()> {
        let header = Header::new(Layout::Limbs, Packet::PREAMBLE - 1 + packet.words);
        if header == Header::TOO_LARGE {
            return Err(Stop::OutOfMemory);
        }
        let collections = Word(self.terms.heap.collections());
        Ok(self.terms.heap.write(packet.object, &[header.0, collections, Word(scanned as u32)])?)
    }

    /// The packet is left as the task, so it lasts until the instruction ends.
    #[inline]
    pub fn pack(&mut self, term: Word) -> Result<Packet> {
        let packet = match self.task.is_none().then(|| pack_small(&mut self.terms.heap, term)) {
            Some(Some(words)) => {
                let (object, room) = self.terms.heap.reserve(Packet::PREAMBLE + words)?;
                let header = Header::new(Layout::Limbs, Packet::PREAMBLE - 1 + words);
                *room.first_chunk_mut().or_fault()? = [header.0, Word(0), Word(words as u32)];
                Packet { object, words }
            }
            _ => self.pack_paced(term)?,
        };
        let progress = self.task.map_or(Word::ZERO, |it| it.progress);
        self.task = Some(Task { object: packet.word(), progress });
        Ok(packet)
    }

    #[inline(never)]
    fn pack_paced(&mut self, term: Word) -> Result<Packet> {
        let (mut packet, mut scanned) = match self.unfinished_packet()? {
            Some((packet, scanned)) if scanned >= packet.words => return Ok(packet),
            Some(unfinished) => unfinished,
            None => {
                self.task = None;
                (Packet { object: self.terms.heap.push([term; 4])?, words: 1 }, 0)
            }
        };
        let (start, mut next_pause) = (packet.start(), scanned + PIECE);
        while scanned < packet.words {
            let word = self.terms.heap.get(start + scanned)?;
            if is_in_block(word) {
                let abandoned = Task { object: packet.word(), progress: ABANDONED };
                let packed = self.terms.pack_object(word, start);
                let packed = packed.inspect_err(|_| self.task = Some(abandoned))?;
                self.terms.heap.set(start + scanned, packed)?;
                packet.words = self.terms.heap.top().index() - start.index();
            }
            // A slice's pointer is already a place in the packet.
            scanned += if Terms::is_slice(Header(word)) { 4 } else { stride(word) };
            if scanned >= next_pause {
                self.note_progress(packet, scanned)?;
                self.pace(2 * PIECE, packet.word(), Word::ZERO)?;
                next_pause = scanned + PIECE;
            }
        }
        self.note_progress(packet, scanned).map(|()| packet)
    }

    /// Frees the packet of an instruction that has ended.
    pub fn drop_packet(&mut self) {
        if let Ok(Some((packet, _))) = self.unfinished_packet()
            && packet.end() == self.terms.heap.top()
        {
            self.terms.heap.take_back(packet.object);
        }
    }

    /// Gives the term, and leaves room on the heap for one pair.
    #[inline]
    pub fn unpack(&mut self, packed: &[u32]) -> Result {
        if packed.len() > PIECE {
            return self.unpack_paced(packed);
        }
        self.task = None;
        let (start, room) = self.terms.heap.reserve(packed.len() + 2)?;
        let room = room.get_mut(..packed.len()).or_fault()?;
        room.copy_from_slice(bytemuck::must_cast_slice(packed));
        relocate(room, start, 0);
        let term = *room.first().or_fault()?;
        self.terms.heap.take_back(start + packed.len());
        Ok(term)
    }

    #[inline(never)]
    fn unpack_paced(&mut self, packed: &[u32]) -> Result {
        let (packet, mut scanned) = match self.unfinished_packet()?.filter(|it| it.1 < packed.len())
        {
            Some(unfinished) => unfinished,
            None => {
                self.task = None;
                let (object, room) =
                    self.terms.heap.reserve(Packet::PREAMBLE + packed.len() + 2)?;
                let room = room.get_mut(Packet::PREAMBLE..Packet::PREAMBLE + packed.len());
                room.or_fault()?.copy_from_slice(bytemuck::must_cast_slice(packed));
                (Packet { object, words: packed.len() + 2 }, 0)
            }
        };
        loop {
            let words = self.terms.heap.slice_mut(packet.start(), packed.len())?;
            scanned = relocate(words, packet.start(), scanned);
            if scanned >= packed.len() {
                self.task = None;
                self.terms.heap.take_back(packet.start() + packed.len());
                return Ok(self.terms.heap.get(packet.start())?);
            }
            self.note_progress(packet, scanned)?;
            self.pace(PIECE, packet.word(), UNPACKING)?;
        }
    }
}
