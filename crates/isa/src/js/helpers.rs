//! The library functions that compiled code may call, for the parts of the language that are too
//! rare or too involved to be instructions. Packages hold their numbers, so the list only grows.

macro_rules! helpers {
    ($( $(#[$doc:meta])+ $variant:ident = $export:literal, )+) => {
        /// A helper's number is its place among the library's bindings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper { $( $(#[$doc])+ $variant, )+ }

        impl Helper {
            pub const ALL: &[Helper] = &[$(Helper::$variant),+];

            /// The name under which the library exports it.
            pub const fn export(self) -> &'static str {
                match self { $(Helper::$variant => $export,)+ }
            }
        }
    };
}

helpers! {
    /// `(iterable)`: starts an iteration, for `Next`.
    OpenIteration = "openIteration",
    /// `(iteration)`: what `Next` does when it has no shorter way.
    StepIteration = "stepIteration",
    /// `(source, flags, program)`: a regular expression literal, with its compiled bytes as a string.
    NewRegExp = "newRegExp",
}
