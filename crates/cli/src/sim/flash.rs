//! NOR flash in a file. Each operation reaches the file before it returns, so killing `mote sim` is a power cut.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use motevm::device::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use motevm::device::{Emulated, Flash, Settings};

use super::{JOURNAL_PAGES, PAGE};
use crate::error::{Error, tell};

const DEFAULT_SIZE: usize = 4 << 20;
/// Two for the journal, and one for a package.
const LEAST_PAGES: usize = 3;
/// They hold a card with up to 200 KiB of objects.
const CARD_PAGES: u16 = 128;
const MOST_PAGES: usize = 32 << 10;

type Cells = Emulated<Vec<u8>, PAGE>;

pub struct FileFlash {
    cells: Cells,
    file: Option<File>,
}

fn is_size(size: usize) -> bool {
    size.is_multiple_of(PAGE) && (LEAST_PAGES..=MOST_PAGES).contains(&(size / PAGE))
}

impl FileFlash {
    pub fn open(path: &Path, size: Option<u32>) -> Result<Self, Error> {
        let size = size.map(|size| size as usize);
        if !size.is_none_or(is_size) {
            return Err(Error::Usage("--flash-size is a multiple of 4k, from 12k to 128M".into()));
        }
        Self::load(path, size).map_err(|error| Error::file("use", path, error))
    }

    fn load(path: &Path, size: Option<usize>) -> io::Result<Self> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                io::Error::other("another `mote sim` has it, or `mote card`")
            }
            TryLockError::Error(error) => error,
        })?;
        let mut bytes = Vec::new();
        Read::take(&file, ((MOST_PAGES + 1) * PAGE) as u64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            bytes = vec![0xff; size.unwrap_or(DEFAULT_SIZE)];
            file.write_all(&bytes)?;
        }
        // Its first page has the store's header, unless that was about to be written.
        let is_image =
            matches!(bytes[..], [b'm', b'o', _, _, 1, ..]) || bytes.starts_with(&[0xff; 16]);
        if !is_size(bytes.len()) || !(is_image || bytes.iter().all(|&byte| byte == 0)) {
            return Err(io::Error::other("it exists and is not a flash image"));
        } else if size.is_some_and(|size| size != bytes.len()) {
            return Err(io::Error::other(format!(
                "it has {} bytes, which --flash-size cannot change",
                bytes.len()
            )));
        }
        Ok(FileFlash { cells: Emulated(bytes), file: Some(file) })
    }

    /// One that is forgotten when the command ends.
    pub fn scratch() -> Self {
        FileFlash { cells: Emulated(vec![0xff; DEFAULT_SIZE]), file: None }
    }

    /// It depends on the size alone, so that every command finds each part where another left it.
    pub fn divide(&self, settings: &mut Settings) {
        let pages = self.capacity() / PAGE;
        settings.journal_pages = (pages / 4).clamp(2, JOURNAL_PAGES.into()) as u8;
        settings.card_pages = if pages >= 2 * usize::from(CARD_PAGES) { CARD_PAGES } else { 0 };
    }

    fn save(&mut self, range: Range<usize>) -> Result<(), NorFlashErrorKind> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let sought = file.seek(SeekFrom::Start(range.start as u64));
        sought.and_then(|_| file.write_all(&self.cells.0[range])).map_err(|error| {
            tell(format_args!("mote: cannot write the flash file: {error}\n"));
            NorFlashErrorKind::Other
        })
    }
}

impl ErrorType for FileFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for FileFlash {
    const READ_SIZE: usize = Cells::READ_SIZE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.cells.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.cells.capacity()
    }
}

impl NorFlash for FileFlash {
    const WRITE_SIZE: usize = Cells::WRITE_SIZE;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.cells.erase(from, to)?;
        self.save(from as usize..to as usize)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.cells.write(offset, bytes)?;
        self.save(offset as usize..offset as usize + bytes.len())
    }
}

impl Flash for FileFlash {
    fn mapped(&self) -> &[u8] {
        self.cells.mapped()
    }
}
