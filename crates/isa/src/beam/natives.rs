//! The engine's built-in functions.
//!
//! Those in OTP's modules do as its manual says. Those in `mote_vm` are what the library builds the
//! rest from. Any package may call any of them, so each checks what it is given, and gives `badarg`
//! or ends its own process. Indexes in `mote_vm` count from zero.

macro_rules! natives {
    ($($(#[doc = $doc:literal])* $native:ident = $module:literal : $name:literal / $arity:literal,)+) => {
        /// They are numbered in order, so the list only ever grows at its end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Native { $($(#[doc = $doc])* $native,)+ }

        impl Native {
            pub const ALL: &[Native] = &[$(Native::$native),+];

            #[inline]
            pub const fn arity(self) -> u8 {
                match self { $(Native::$native => $arity,)+ }
            }

            /// Its module and its name.
            pub const fn name(self) -> (&'static str, &'static str) {
                match self { $(Native::$native => ($module, $name),)+ }
            }

            pub const fn summary(self) -> &'static str {
                match self { $(Native::$native => concat!($($doc),*).trim_ascii(),)+ }
            }
        }
    };
}

impl Native {
    pub const MOST_ARGUMENTS: usize = 4;

    /// Those that every process calls save no x register while the kernel serves them.
    #[inline]
    pub const fn keeps_x_registers(self) -> bool {
        !matches!(self, Native::Spawn | Native::Finish)
    }
}

natives! {
    // Numbers.
    Negate = "erlang":"-"/1,
    Plus = "erlang":"+"/1,
    Complement = "erlang":"bnot"/1,
    Quotient = "erlang":"/"/2,
    Abs = "erlang":"abs"/1,
    Float = "erlang":"float"/1,
    Trunc = "erlang":"trunc"/1,
    Round = "erlang":"round"/1,
    Floor = "erlang":"floor"/1,
    Ceil = "erlang":"ceil"/1,

    // Terms.
    Not = "erlang":"not"/1,
    Both = "erlang":"and"/2,
    Either = "erlang":"or"/2,
    OneOf = "erlang":"xor"/2,
    Head = "erlang":"hd"/1,
    Tail = "erlang":"tl"/1,
    Length = "erlang":"length"/1,
    Size = "erlang":"size"/1,
    TupleSize = "erlang":"tuple_size"/1,
    Element = "erlang":"element"/2,
    SetElement = "erlang":"setelement"/3,
    MakeTuple = "erlang":"make_tuple"/2,
    /// Changes an element of a tuple that has just been made, and gives the tuple.
    Overwrite = "mote_vm":"overwrite"/3,
    ByteSize = "erlang":"byte_size"/1,
    BitSize = "erlang":"bit_size"/1,
    BinaryPart = "erlang":"binary_part"/3,
    BinaryRange = "erlang":"binary_part"/2,
    Node = "erlang":"node"/1,
    /// Orders two terms as -1, 0 or 1, given whether every integer comes before every float. It gives
    /// `undefined` if that would take long, but never for two that hold no other terms, unless they
    /// are bitstrings of over 256 bytes.
    TryCompare = "mote_vm":"try_compare"/3,
    /// The bytes of an iolist in a binary, or `undefined` if it is long, deep or malformed.
    TryJoin = "mote_vm":"try_join"/1,
    /// An atom's text, in UTF-8.
    AtomText = "mote_vm":"atom_text"/1,
    /// The atom with this text, of at most 1,020 bytes.
    Atom = "mote_vm":"atom"/1,
    /// Whether an atom is one of the package's.
    IsPooled = "mote_vm":"is_pooled"/1,
    /// A tuple of the fields of a fun, a pid or a reference, and before them its class.
    Parts = "mote_vm":"parts"/1,
    /// The fun, the pid or the reference that has such parts.
    Assemble = "mote_vm":"assemble"/1,

    // Maps.
    MapSize = "erlang":"map_size"/1,
    MapGet = "erlang":"map_get"/2,
    IsMapKey = "erlang":"is_map_key"/2,
    /// A key's index in a map. For one that is not there, `bnot` of the index that it would have.
    MapRank = "mote_vm":"map_rank"/2,
    /// A map's key at an index.
    MapKeyAt = "mote_vm":"map_key_at"/2,
    /// A map's value at an index.
    MapValueAt = "mote_vm":"map_value_at"/2,
    /// A map without the entry at an index.
    MapRemoveAt = "mote_vm":"map_remove_at"/2,

    // Functions and errors.
    IsFunction = "erlang":"is_function"/2,
    MakeFun = "erlang":"make_fun"/3,
    /// `{Module, Name, Arity}` of the function at an index, or `undefined`.
    Function = "mote_vm":"function"/1,
    /// `{Function, File, Line}` for a place in a raw trace. The last two may be `undefined`.
    Locate = "mote_vm":"locate"/1,
    /// Raises a class and a reason. Its raw trace is `{Class, Places, Arguments}`, with the arguments
    /// that it is given, which are a list or else ignored. When a native or an operator fails, or a
    /// function is missing, they are `{fun Module:Name/Arity, Arguments}`.
    Raise = "mote_vm":"raise"/3,
    /// Raises a class and a reason with any term as the raw trace.
    Reraise = "mote_vm":"reraise"/3,

    // The process itself.
    Myself = "erlang":"self"/0,
    /// One of two terms that a process keeps for the library. They start as `[]`.
    Local = "mote_vm":"local"/1,
    /// Replaces one, and gives the new term.
    SetLocal = "mote_vm":"set_local"/2,
    /// Sets whether signals must wait, and gives the setting that there was.
    HoldSignals = "mote_vm":"hold_signals"/1,
    /// Adds a message to those that have been taken from the mailbox.
    Enqueue = "mote_vm":"enqueue"/1,
    /// Those messages, as the engine's own list. It changes as they do, so copy what is to be kept.
    Queue = "mote_vm":"queue"/0,
    /// Takes all that is in the mailbox, or as much of it as comes before a signal that must wait.
    FetchMail = "mote_vm":"fetch_mail"/0,
    /// Gives a mark for the end of the messages so far.
    NewMark = "mote_vm":"new_mark"/0,
    /// Says that no message before a mark can hold a reference.
    BindMark = "mote_vm":"bind_mark"/2,
    /// Has the next receive start at the mark that was last bound, if that was to this reference.
    UseMark = "mote_vm":"use_mark"/1,
    /// Forgets the mark that was last bound.
    ClearMark = "mote_vm":"clear_mark"/0,
    /// Ends the turn.
    Yield = "mote_vm":"yield"/0,
    /// Microseconds since any fixed moment.
    Micros = "mote_vm":"micros"/0,

    // Pins and buses. A number below zero is a failure.
    /// Opens a device, given its id, a tuple of settings, and 16 bits of flags to keep with it.
    OpenDevice = "mote_vm":"open_device"/3,
    /// Closes a device, if some process of this app has it open.
    CloseDevice = "mote_vm":"close_device"/1,
    /// An open device's flags times eight, plus its class.
    DeviceNote = "mote_vm":"device_note"/1,
    /// Asks an open device for a number.
    QueryDevice = "mote_vm":"query_device"/2,
    /// Gives an open device a command and a value.
    CommandDevice = "mote_vm":"command_device"/3,
    /// Sends so many of a binary's bytes, and gives a copy in which the rest are what was read.
    Transfer = "mote_vm":"transfer"/3,

    // Plain data.
    /// Waits for the store's answer to a request, and gives its bytes or the number of its stage.
    AskStore = "mote_vm":"ask_store"/1,
    /// Sends a binary that has just been built to an app and a name in it, and gives zero or why not.
    SendData = "mote_vm":"send_data"/3,
    /// Says whether the caller is now the process that gets its app's parcels.
    Listen = "mote_vm":"listen"/0,
    /// Notes how many bytes of parcels that process keeps unread, and gives the room for them.
    KeepParcels = "mote_vm":"keep_parcels"/1,

    // The kernel.
    /// Sends a term to a pid's [signal handler](super::Helper::Signal), and says whether it is alive.
    Signal = "mote_vm":"signal"/2,

    // Floats.
    /// The shortest text that reads back as a float, in a binary.
    FloatText = "mote_vm":"float_text"/1,
    Sqrt = "math":"sqrt"/1,
    FloatFloor = "math":"floor"/1,
    FloatCeil = "math":"ceil"/1,
    Exp = "math":"exp"/1,
    Log = "math":"log"/1,
    Log2 = "math":"log2"/1,
    Log10 = "math":"log10"/1,
    Sin = "math":"sin"/1,
    Cos = "math":"cos"/1,
    Tan = "math":"tan"/1,
    Asin = "math":"asin"/1,
    Acos = "math":"acos"/1,
    Atan = "math":"atan"/1,
    Sinh = "math":"sinh"/1,
    Cosh = "math":"cosh"/1,
    Tanh = "math":"tanh"/1,
    Asinh = "math":"asinh"/1,
    Acosh = "math":"acosh"/1,
    Atanh = "math":"atanh"/1,
    Atan2 = "math":"atan2"/2,
    Pow = "math":"pow"/2,
    Fmod = "math":"fmod"/2,

    // Other processes, which are always those of the caller's app.
    /// Starts a fun, with flags to link (1), monitor (2), hide it (4) and have it hold signals (8).
    /// It gives the pid, or `undefined` if there is no memory.
    Spawn = "mote_vm":"spawn"/2,
    /// Ends the caller normally, unless it has ties.
    Finish = "mote_vm":"finish"/0,
    /// Has the caller count as ended, and frees its name.
    Leave = "mote_vm":"leave"/0,
    /// Cuts the caller's last tie with a signal, if it is a link (`true`) or a monitor (`false`).
    /// Once none is left, it ends the caller with a failure's number and a text.
    Farewell = "mote_vm":"farewell"/4,
    /// Ends a pid with a failure's number and a text, and says whether it was alive.
    Stop = "mote_vm":"stop"/3,
    /// Links to a pid (`true`) or monitors it (`false`), and says whether it is alive. It gives
    /// `undefined` if there is no memory.
    Tie = "mote_vm":"tie"/2,
    /// Undoes that, and says whether the pid is alive.
    Untie = "mote_vm":"untie"/2,
    /// The pid that a pid's tie at an index links to it (`true`) or has monitor it (`false`), or
    /// `undefined`.
    Listener = "mote_vm":"listener"/3,
    IsAlive = "mote_vm":"is_alive"/1,
    /// Notes that a pid has been sent an exit signal.
    Unsettle = "mote_vm":"unsettle"/1,
    /// Whether it may have yet to act on that.
    IsUnsettled = "mote_vm":"is_unsettled"/1,
    /// Gives a name to a pid, and says whether both were free. It gives `undefined` if there is no
    /// memory, or the name is too long.
    Register = "mote_vm":"register"/2,
    /// Frees a name, and says whether anyone had it.
    Unregister = "mote_vm":"unregister"/1,
    /// The pid that has a name, or `undefined`.
    Whereis = "mote_vm":"whereis"/1,
    /// The text of a pid's name, or `undefined`.
    NameOf = "mote_vm":"name"/1,
    /// The pid at a place from one on, `false` if there is none, or `undefined` past the last.
    ProcessAt = "mote_vm":"process_at"/1,
    /// The library's record `details` of a pid, or `undefined`.
    Details = "mote_vm":"details"/1,
    /// The library's record `statistics`.
    Statistics = "mote_vm":"statistics"/0,

    // The caller's share of the machine.
    /// A new reference, which is an alias of a pid, or of none if given `[]`.
    Reference = "mote_vm":"reference"/1,
    /// From 1, the highest, to 3.
    SetPriority = "mote_vm":"set_priority"/1,
    /// The most bytes in the caller's block, or zero for as many as its app may have.
    SetQuota = "mote_vm":"set_quota"/1,
    /// Collects the caller's block, and leaves it room for so many words.
    Collect = "mote_vm":"collect"/1,
    /// Sleeps until there is a message or a signal, or until a microsecond or `infinity`.
    Await = "mote_vm":"await"/1,
    /// Empties the stack, and runs a fun as a new process would.
    Restart = "mote_vm":"restart"/1,
    /// Writes a piece of a binary from a byte on, given whether to the error stream, and gives the
    /// byte to go on from. No other process writes until this one has got to the end.
    Write = "mote_vm":"write"/3,
    /// Milliseconds since 1970 began.
    UnixMillis = "mote_vm":"unix_millis"/0,
    /// Four bytes that are fit for keys, or `undefined` if the board has no source of those.
    SecretBytes = "mote_vm":"secret_bytes"/0,
    /// Whether the first process is to print its result.
    PrintsResult = "mote_vm":"prints_result"/0,
    /// How many atoms the package has.
    AtomCount = "mote_vm":"atom_count"/0,
}
