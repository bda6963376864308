//! What the linker knows of OTP's modules by name.

use crate::term::Mfa;

/// Its tables are larger than most chips' flash.
pub const UNICODE_TABLES: &str = "unicode_util";

/// Whether a module is a framework, whose code has many paths that a program never takes. What only
/// these reach is not the user's concern: it brings no warning, and no Unicode tables.
pub fn is_framework(module: &str) -> bool {
    is_behaviour(module) || is_formatter(module)
}

fn is_behaviour(module: &str) -> bool {
    matches!(
        module,
        "gen"
            | "gen_event"
            | "gen_server"
            | "gen_statem"
            | "proc_lib"
            | "supervisor"
            | "supervisor_bridge"
            | "sys"
    )
}

fn is_formatter(module: &str) -> bool {
    matches!(module, "io" | "io_lib" | "io_lib_format" | "io_lib_pretty" | "erl_error")
}

/// Other private functions only share a name with the library's by chance.
pub fn is_provided_though_private(function: &Mfa) -> bool {
    function.parts() == ("timer", "do_start", 0)
}

/// Whether a behaviour refers to a function only to put a report into words.
pub fn is_for_reports(caller: &Mfa, callee: &Mfa) -> bool {
    is_behaviour(&caller.module)
        && (is_formatter(&callee.module)
            || is_behaviour(&callee.module) && matches!(&*callee.name, "format_log" | "report_cb"))
}

/// Whether a call may give an atom that the program's code does not have, and that matters. Those
/// that `proc_lib` makes for its reports, and `erl_features` from the command line, are only shown.
pub fn makes_atoms(caller: Option<&Mfa>, callee: &Mfa) -> bool {
    let makes = matches!(
        callee.parts(),
        (
            "erlang",
            "list_to_atom"
                | "list_to_existing_atom"
                | "binary_to_atom"
                | "binary_to_existing_atom"
                | "binary_to_term",
            _
        )
    );
    makes && !caller.is_some_and(|it| matches!(&*it.module, "proc_lib" | "erl_features"))
}
