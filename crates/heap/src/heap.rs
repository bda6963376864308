//! Reading, writing and allocating, between two collections.

use core::hint::cold_path;

use crate::{Address, Error, Header, Stop, Word};

/// A block's roots, objects and free room, together with the ROM that they may point into.
#[derive(Debug)]
#[repr(C)]
pub struct Heap<'a> {
    pub(crate) words: &'a mut [Word],
    pub(crate) rom: &'a [Word],
    pub(crate) top: u32,
    pub(crate) refused: u32,
    pub(crate) collections: u32,
}

impl<'a> Heap<'a> {
    /// Where the next object will go.
    #[inline(always)]
    pub fn top(&self) -> Address {
        Address(self.top)
    }

    /// Frees the newest object, to which nothing may refer.
    #[inline(always)]
    pub fn take_back(&mut self, newest: Address) {
        self.top = self.top.min(newest.0);
    }

    /// The size in words of the last allocation that failed.
    pub fn refused(&self) -> usize {
        self.refused as usize
    }

    /// Why the last allocation that failed did.
    pub fn refusal(&self) -> Option<Error> {
        match self.refused {
            0 => None,
            u32::MAX => Some(Error::TooLarge),
            _ => Some(Error::Full),
        }
    }

    #[inline(always)]
    pub fn forget_refusal(&mut self) {
        self.refused = 0;
    }

    /// Changes whenever objects may have moved.
    pub fn collections(&self) -> u32 {
        self.collections
    }

    #[inline(always)]
    pub fn rom(&self) -> &'a [Word] {
        self.rom
    }

    /// The block alone, for fast paths: an address in ROM is out of its bounds.
    #[inline(always)]
    pub fn ram(&self) -> &[Word] {
        self.words
    }

    #[inline(always)]
    pub fn ram_mut(&mut self) -> &mut [Word] {
        self.words
    }

    pub fn into_ram(self) -> &'a mut [Word] {
        self.words
    }

    #[inline]
    pub fn get(&self, at: Address) -> Result<Word, Stop> {
        let in_rom = || {
            cold_path();
            self.rom.get(at.rom_index())
        };
        self.words.get(at.index()).or_else(in_rom).copied().ok_or(Stop)
    }

    #[inline]
    pub fn set(&mut self, at: Address, word: Word) -> Result<(), Stop> {
        *self.words.get_mut(at.index()).ok_or(Stop)? = word;
        Ok(())
    }

    #[inline]
    pub fn header(&self, at: Address) -> Result<Header, Stop> {
        self.get(at).map(Header)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn slice(&self, at: Address, length: usize) -> Result<&[Word], Stop> {
        let (words, start) =
            if at.in_rom() { (self.rom, at.rom_index()) } else { (&*self.words, at.index()) };
        words.get(start..start.wrapping_add(length)).ok_or(Stop)
    }

    #[inline]
    pub fn slice_mut(&mut self, at: Address, length: usize) -> Result<&mut [Word], Stop> {
        self.words.get_mut(at.index()..at.index().wrapping_add(length)).ok_or(Stop)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn write(&mut self, at: Address, words: &[Word]) -> Result<(), Stop> {
        self.slice_mut(at, words.len()).map(|room| room.copy_from_slice(words))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn fill(&mut self, at: Address, length: usize, word: Word) -> Result<(), Stop> {
        self.slice_mut(at, length).map(|room| room.fill(word))
    }

    /// The `N` words from `at` on.
    #[inline(always)]
    pub fn array<const N: usize>(&self, at: Address) -> Result<[Word; N], Stop> {
        if cfg!(target_os = "none") {
            // One routine serves every length, and the caller loads only the words that it uses.
            return self.slice(at, N)?.first_chunk().copied().ok_or(Stop);
        }
        let read = |words: &[Word], start: u32| {
            let start = start as usize;
            words.get(start..start.wrapping_add(N))?.first_chunk().copied()
        };
        let in_rom = || {
            cold_path();
            read(self.rom, at.rom_index() as u32)
        };
        read(self.words, at.0).or_else(in_rom).ok_or(Stop)
    }

    /// The key and the value, if `word` points to an ephemeron in the block.
    #[inline]
    pub fn ephemeron(&self, word: Word) -> Option<[Word; 2]> {
        let &[header, key, value] = self.words.get(word.address().index()..)?.first_chunk()?;
        (word.is_pointer() && header == Header::EPHEMERON.0).then_some([key, value])
    }

    /// What follows the header at `object`.
    #[inline]
    pub fn contents(&self, object: Address) -> Result<&[Word], Stop> {
        self.slice(object + 1, self.header(object)?.size() - 1)
    }

    #[inline]
    pub fn contents_mut(&mut self, object: Address) -> Result<&mut [Word], Stop> {
        self.slice_mut(object + 1, self.header(object)?.size() - 1)
    }

    /// The contents as bytes, with the padding that fills the last word.
    #[inline]
    pub fn bytes(&self, object: Address) -> Result<&[u8], Stop> {
        self.contents(object).map(bytemuck::must_cast_slice)
    }

    #[inline]
    pub fn bytes_mut(&mut self, object: Address) -> Result<&mut [u8], Stop> {
        self.contents_mut(object).map(bytemuck::must_cast_slice_mut)
    }

    /// Copies words into the block, from the block or from ROM. The two runs may overlap.
    pub fn copy(&mut self, from: Address, to: Address, length: usize) -> Result<(), Stop> {
        self.slice_mut(to, length)?;
        self.slice(from, length)?;
        match from.in_rom().then(|| from.rom_index()) {
            Some(from) => {
                self.words[to.index()..][..length].copy_from_slice(&self.rom[from..][..length])
            }
            None => self.words.copy_within(from.index()..from.index() + length, to.index()),
        }
        Ok(())
    }

    /// Splits the heap at the object `at`, so that it can be written while older ones are read.
    pub fn split_at(&mut self, at: Address) -> Result<(Heap<'_>, &mut [Word]), Stop> {
        let size = self.header(at)?.size();
        let (words, rest) = self.words.split_at_mut_checked(at.index()).ok_or(Stop)?;
        let older =
            Heap { words, rom: self.rom, top: at.0, refused: 0, collections: self.collections };
        Ok((older, rest.get_mut(1..size).ok_or(Stop)?))
    }

    /// Takes `size` words and leaves in them whatever was there. The caller writes them all before
    /// it stores a pointer to them.
    #[inline(always)]
    pub fn reserve(&mut self, size: usize) -> Result<(Address, &mut [Word]), Stop> {
        let at = self.top as usize;
        let Some(words) = self.words.get_mut(at..at.wrapping_add(size)) else {
            cold_path();
            self.refused = size as u32;
            return Err(Stop);
        };
        self.top += size as u32;
        Ok((Address(at as u32), words))
    }

    /// Makes an object from its words, the header first.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, object: [Word; N]) -> Result<Address, Stop> {
        self.push_words(&object)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn push_words(&mut self, object: &[Word]) -> Result<Address, Stop> {
        let (at, words) = self.reserve(object.len())?;
        words.copy_from_slice(object);
        Ok(at)
    }

    /// Makes an object with `fill` in every word after its header.
    #[inline]
    pub fn allocate(&mut self, header: Header, fill: Word) -> Result<Address, Stop> {
        if header == Header::TOO_LARGE {
            cold_path();
            self.refused = u32::MAX;
            return Err(Stop);
        }
        let (at, words) = self.reserve(header.size())?;
        if let [first, rest @ ..] = words {
            *first = header.0;
            rest.fill(fill);
        }
        Ok(at)
    }

    /// Makes a copy of an object, which shares what the object points to.
    pub fn duplicate(&mut self, object: Address) -> Result<Address, Stop> {
        let size = self.header(object)?.size();
        let (copy, _) = self.reserve(size)?;
        self.copy(object, copy, size)?;
        Ok(copy)
    }
}
