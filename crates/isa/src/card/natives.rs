//! The methods of the library that the engine carries out itself.
//!
//! Only the library's code holds their numbers, so they may change from one firmware to the next.

macro_rules! natives {
    ($($class:literal { $($native:ident = $name:literal,)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Native { $($($native,)+)+ }

        impl Native {
            pub const ALL: &[Native] = &[$($(Native::$native,)+)+];

            /// Its class's qualified name, and its own. The declaration there says what it does.
            pub const fn name(self) -> (&'static str, &'static str) {
                match self { $($(Native::$native => ($class, $name),)+)+ }
            }
        }
    };
}

natives! {
    "javacard.framework.Util" {
        ArrayCopy = "arrayCopy",
        ArrayCopyNonAtomic = "arrayCopyNonAtomic",
        ArrayFill = "arrayFill",
        ArrayFillNonAtomic = "arrayFillNonAtomic",
        ArrayCompare = "arrayCompare",
        GetShort = "getShort",
        SetShort = "setShort",
    }
    "mote.Machine" {
        SystemObject = "systemObject",
        Buffer = "buffer",
        MakeTransient = "makeTransient",
        LifetimeOf = "lifetimeOf",
        Available = "available",
        RequestDeletion = "requestDeletion",
        Workspace = "workspace",
        ReleaseWorkspace = "releaseWorkspace",
        Root = "root",
        SetRoot = "setRoot",
        IsInTransaction = "isInTransaction",
        Begin = "begin",
        Commit = "commit",
        Abort = "abort",
        CommitCapacity = "commitCapacity",
        Applet = "applet",
        PreviousApplet = "previousApplet",
        IsSelectedContext = "isSelectedContext",
        Select = "select",
        BecomeRuntime = "becomeRuntime",
        NoteUncaught = "noteUncaught",
        IsRunning = "isRunning",
        EntryCount = "entryCount",
        LoadParameters = "loadParameters",
        MakeStatics = "makeStatics",
        MarkInstalled = "markInstalled",
        Enter = "enter",
        Crypto = "crypto",
        Random = "random",
    }
}
