//! The modules that the library supplies. Packages hold their numbers and those of their exports,
//! so every list only grows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinModule {
    pub specifier: &'static str,
    /// An export's number is its place here.
    pub exports: &'static [&'static str],
}

impl BuiltinModule {
    pub const PROCESS: BuiltinModule = BuiltinModule {
        specifier: "mote:process",
        exports: &[
            "spawn",
            "self",
            "send",
            "receive",
            "monitor",
            "demonitor",
            "link",
            "unlink",
            "kill",
            "exit",
            "register",
            "unregister",
            "whereis",
            "isAlive",
            "setPriority",
            "listen",
            "unlisten",
        ],
    };

    /// A module's number is its place here.
    pub const ALL: &[BuiltinModule] = &[
        Self::PROCESS,
        // `mote:supervisor` is bundled into the packages that import it, and stands on this.
        BuiltinModule {
            specifier: "mote:supervisor/core",
            exports: &["startOwned", "receiveFirst", "requireAmount", "thrownText"],
        },
        Self::class("embedded:io/digital"),
        Self::class("embedded:io/analog"),
        Self::class("embedded:io/pwm"),
        Self::class("embedded:io/i2c"),
        Self::class("embedded:io/spi"),
        Self::class("embedded:io/serial"),
        BuiltinModule { specifier: "mote:store", exports: &["get", "set", "remove", "keys"] },
        BuiltinModule { specifier: "mote:code", exports: &["run"] },
    ];

    const fn class(specifier: &'static str) -> Self {
        BuiltinModule { specifier, exports: &["default"] }
    }
}
