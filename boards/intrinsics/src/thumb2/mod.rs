//! For a Cortex-M4 or M7, where they are both smaller and quicker than the compiler's.

core::arch::global_asm!(
    // Assembly outside a function is not told what the target has.
    ".arch armv7e-m",
    include_str!("../routine.s"),
    include_str!("memory.s"),
    include_str!("division.s"),
    include_str!("comparisons.s"),
    include_str!("doubles.s"),
    include_str!("conversions.s"),
    options(raw)
);
