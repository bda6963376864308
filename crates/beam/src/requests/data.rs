//! The natives that carry plain data: to the store, and to other apps.

use mote_heap::{Address, Error, Word};
use mote_isa::beam::atom;
use mote_isa::beam::term::BOXED;
use mote_kernel::{DataError, DataRequest, Kernel, Refusal, Stage, weight};

use crate::machine::Machine;
use crate::process::Process;
use crate::stop::{BADARG, OrStop, Result, Stop};
use crate::terms::index;

/// The most bytes in a request or a message, which are copied without a pause.
const LONGEST: usize = 1 << 16;

/// These go on from [`Refusal`]'s numbers.
const TOO_LARGE: Word = Word::int(4);
const NO_CAPABILITY: Word = Word::int(5);

impl Process<'_, '_> {
    /// It runs in each of the process's turns, until there is an answer.
    pub(super) fn ask_store(&mut self) -> Result {
        let length = self.read(|machine, [request, ..]| {
            let request = machine.terms.bytes(request).or_badarg()?;
            if DataRequest::is_well_formed(request) { Ok(request.len()) } else { Err(BADARG) }
        })?;
        if length > LONGEST {
            return Ok(Word::int(DataError::TooLarge as i32));
        }
        let answer = match self.kernel.ask(self.index, length)? {
            None => {
                let request = self.read(|machine, [request, ..]| machine.in_block(request))?;
                self.kernel.copy_request(self.index, request)?;
                return Err(Stop::Paused);
            }
            Some((stage, _)) if stage.is_pending() => return Err(Stop::Paused),
            Some((Stage::FOUND, length)) => {
                let binary = self.with_room(|machine| machine.terms.reserve_binary(length))?;
                self.kernel.copy_request(self.index, binary + 1)?;
                Word::pointer(BOXED, binary)
            }
            Some((Stage(stage), _)) => Word::count(stage as usize),
        };
        Ok(self.kernel.drop_request(self.index).map(|()| answer)?)
    }

    pub(super) fn send_data(&mut self) -> Result {
        let refused = |refusal| Word::int(refusal as i32);
        let (own, find) = (self.kernel.app(self.index)?, self.find_receiver);
        let mut name = [0; Kernel::LONGEST_NAME];
        let found = self.read(|machine, [app, process, data, _]| {
            let text = |word| machine.text(word).or_badarg();
            let (app, process) = (text(app)?, text(process)?);
            let data = machine.terms.bytes(data).or_badarg()?;
            let mut capabilities = machine.program.manifest.capabilities.iter();
            if !capabilities.any(|it| it.strip_prefix("send:") == Some(app)) {
                return Ok(Err(NO_CAPABILITY));
            } else if data.len() > LONGEST {
                return Ok(Err(TOO_LARGE));
            }
            name.iter_mut().zip(process.bytes()).for_each(|(place, byte)| *place = byte);
            let sizes = [process.len(), data.len(), weight(data)];
            Ok(find(own, app).map(|found| (found, sizes)).map_err(refused))
        })?;
        let ((app, sender), [name_length, length, weight]) = match found {
            Ok(found) => found,
            Err(refusal) => return Ok(refusal),
        };
        self.kernel.charge(length);
        let name = name.get(..name_length).and_then(|it| str::from_utf8(it).ok());
        let Some(to) = name.and_then(|name| self.kernel.receiver(app, name)) else {
            return Ok(refused(Refusal::NoReceiver));
        };
        // Nothing may need room between posting and filling, and posting may move this block's objects.
        let starts_binary = |machine: &mut Machine, [_, _, data, _]: [Word; 4]| {
            machine.own_binary(data).or_badarg()
        };
        self.read(starts_binary)?;
        let parcel = match self.kernel.post(to, sender, length, weight) {
            Err(Error::Full) => return Ok(refused(Refusal::Full)),
            parcel => parcel?,
        };
        let data = self.read(starts_binary)?;
        Ok(self.kernel.fill_from_block(parcel, self.index, data).map(|()| Word::ZERO)?)
    }

    pub(super) fn listen(&mut self) -> Result {
        Ok(atom::boolean(self.kernel.listen(self.index, self.board)?))
    }

    pub(super) fn keep_parcels(&mut self, bytes: Word) -> Result {
        let room = self.kernel.keep_parcels(self.index, index(bytes).or_badarg()? as u32)?;
        Ok(Word::count(room))
    }
}

impl Machine<'_> {
    /// Where the bytes of a binary are, if they start a word of the block.
    fn own_binary(&self, binary: Word) -> Option<Address> {
        let bits = self.terms.binary(binary).filter(|it| it.start == 0 && !it.binary.in_rom());
        bits.map(|it| it.binary + 1)
    }

    /// The same for any binary, which may take a copy.
    fn in_block(&mut self, binary: Word) -> Result<Address> {
        let bits = self.terms.binary(binary).or_badarg()?;
        match self.own_binary(binary) {
            Some(bytes) => Ok(bytes),
            None => Ok(self.terms.new_binary_from(bits)?.address() + 1),
        }
    }

    /// The name of an app or of a process.
    fn text(&self, binary: Word) -> Option<&str> {
        let bytes =
            self.terms.bytes(binary).filter(|it| it.len() <= mote_package::Manifest::MAX_TEXT);
        str::from_utf8(bytes?).ok()
    }
}
