//! What Rust needs of each kind of target: a critical section, and somewhere for a panic to go.

/// The message is never read, which lets the linker drop the code that formats it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    target::crash()
}

/// The crate's critical section sets PRIMASK.
#[cfg(all(target_os = "none", target_arch = "arm"))]
mod target {
    pub use cortex_m::asm::udf as crash;
}

/// The crate's critical section clears MIE, so it needs machine mode.
#[cfg(all(target_os = "none", target_arch = "riscv32"))]
mod target {
    use riscv as _;

    pub fn crash() -> ! {
        // SAFETY: it traps, and touches nothing.
        unsafe { core::arch::asm!("unimp", options(noreturn, nomem, nostack)) }
    }
}

#[cfg(not(target_os = "none"))]
mod target {
    use core::sync::atomic::{AtomicBool, Ordering};

    use critical_section::RawRestoreState;

    // SAFETY: this is its signature in every C library.
    unsafe extern "C" {
        #[link_name = "abort"]
        pub(crate) safe fn crash() -> !;
    }

    static IS_LOCKED: AtomicBool = AtomicBool::new(false);

    struct SpinLock;
    critical_section::set_impl!(SpinLock);

    // SAFETY: one thread at a time holds it, and sees what the last one wrote. Only the queue of
    // events takes it, and never twice over.
    unsafe impl critical_section::Impl for SpinLock {
        unsafe fn acquire() -> RawRestoreState {
            while IS_LOCKED.swap(true, Ordering::Acquire) {
                core::hint::spin_loop();
            }
            RawRestoreState::default()
        }

        unsafe fn release(_: RawRestoreState) {
            IS_LOCKED.store(false, Ordering::Release);
        }
    }
}
