//! Strings, numbers and lent bytes that go by 16-bit keys, and that every process can use.

mod store;

use core::cell::Cell;
use core::ffi::{c_char, c_void};
use core::ptr;

use motevm::{Loan, Value};
pub(crate) use store::Pools;

use crate::machine::mote_vm_t;
use crate::pointers::Fence;
use crate::scope::mote_scope_t;
use crate::status::*;

pub const MOTE_MOST_STRINGS: u16 = 3840;
pub const MOTE_MOST_LOANS: u16 = 256;

/// How much each pool can hold. The room is taken from the machine's buffer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_pool_sizes_t {
    /// At most MOTE_MOST_STRINGS.
    pub strings: u16,
    /// For the strings that are copied, each with its NUL.
    pub text_bytes: u16,
    pub numbers: u16,
    /// At most MOTE_MOST_LOANS.
    pub loans: u16,
}

/// A key from 0 to 65,535, or -1 if the pool is full or an argument is bad. Each pool counts from
/// zero, equal entries share a key, and a key is good for as long as the machine.
pub type mote_key_t = i32;

/// As [`mote_vm_t::attempt`].
unsafe fn add(vm: *mut mote_vm_t, add: impl FnOnce(&Fence, &Pools) -> Result<u16>) -> mote_key_t {
    let mut key = -1;
    // SAFETY: the caller's promise is the same.
    unsafe { mote_vm_t::attempt(vm, |vm| add(&vm.fence, &vm.pools).map(|it| key = it.into())) };
    key
}

/// Copies the text into the pool, unless it is there already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_add_string(
    vm: *mut mote_vm_t,
    text: *const c_char,
) -> mote_key_t {
    // SAFETY: the contract.
    unsafe {
        add(vm, |fence, pools| {
            fence.c_text(text).and_then(|text| pools.add_string(text, || pools.copy(text)))
        })
    }
}

/// As `mote_pool_add_string`, with no copy. The text must stay as it is while the machine lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_add_static(
    vm: *mut mote_vm_t,
    text: *const c_char,
) -> mote_key_t {
    // SAFETY: the contract, and the text is given for the machine's life.
    unsafe {
        add(vm, |fence, pools| {
            fence.c_text(text).and_then(|text| pools.add_string(text, || Ok(text)))
        })
    }
}

/// All NaNs are equal here, and the two zeros are not. The search is linear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_add_number(vm: *mut mote_vm_t, number: f64) -> mote_key_t {
    // SAFETY: the contract.
    unsafe { add(vm, |_, pools| pools.add_number(number)) }
}

/// The text, which is good for as long as the machine, or NULL if the key is not a string's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_string(vm: *const mote_vm_t, key: mote_key_t) -> *const c_char {
    let mut text = ptr::null();
    // SAFETY: the contract.
    unsafe { mote_vm_t::attempt(vm, |vm| vm.pools.string(key).map(|it| text = it)) };
    text
}

/// The number, as a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_number(
    vm: *const mote_vm_t,
    key: mote_key_t,
    number: *mut Value,
) -> mote_status_t {
    // SAFETY: the contract.
    unsafe {
        mote_vm_t::attempt(vm, |vm| {
            vm.fence.out(number)?.set(vm.pools.number(key)?);
            Ok(())
        })
    }
}

/// A foreign string that is read where it lies. Text that is not ASCII is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_pool_string_value(
    scope: mote_scope_t,
    key: mote_key_t,
    string: *mut Value,
) -> mote_status_t {
    let vm = scope.vm;
    // SAFETY: the contract.
    unsafe {
        scope.give(string, |_, scope| {
            Ok(scope.lent(mote_vm_t::at(vm)?.pools.lender_key_of_string(key)?)?)
        })
    }
}

/// As [`Fence::items`].
unsafe fn lendable<T>(fence: &Fence, bytes: *const c_void, length: usize) -> Result<&'static [T]> {
    if length > Loan::MOST_BYTES {
        return Err(Failure::argument("a loan has at most 2,097,148 bytes"));
    }
    // SAFETY: the caller's promise is the same.
    unsafe { fence.items(bytes.cast(), length) }
}

/// Lends bytes that stay as they are while the machine lives. A program's writes are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_lend_bytes(
    vm: *mut mote_vm_t,
    bytes: *const c_void,
    length: usize,
) -> mote_key_t {
    // SAFETY: the contract, and the bytes are given for the machine's life.
    unsafe { add(vm, |fence, pools| pools.add_loan(Loan::Bytes(lendable(fence, bytes, length)?))) }
}

/// Lends bytes, for as long as the machine lives, that both programs and the firmware may write.
/// The firmware reads them through its own pointer, as `mote_bytes` refuses them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_lend_shared(
    vm: *mut mote_vm_t,
    bytes: *mut c_void,
    length: usize,
) -> mote_key_t {
    // SAFETY: the contract, the bytes are given for the machine's life, and cells may change.
    unsafe {
        add(vm, |fence, pools| {
            pools.add_loan(Loan::Shared(lendable::<Cell<u8>>(fence, bytes, length)?))
        })
    }
}

/// A `Uint8Array` over lent bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mote_loan_value(
    scope: mote_scope_t,
    key: mote_key_t,
    buffer: *mut Value,
) -> mote_status_t {
    let vm = scope.vm;
    // SAFETY: the contract.
    unsafe {
        scope.give(buffer, |_, scope| {
            Ok(scope.lent(mote_vm_t::at(vm)?.pools.lender_key_of_bytes(key)?)?)
        })
    }
}
