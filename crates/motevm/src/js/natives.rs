//! The firmware's functions, in static tables.

use mote_js::{NativeNames, Process, Program, Scope, Value};
use mote_kernel::{Foreign, Index, Kernel, NoBoard};

use crate::{Argument, FromValue, IntoValue, Result};

/// What [`Vm::set_natives`](crate::Vm::set_natives) takes. An array of [`Module`]s is one.
///
/// Modules, and the functions in each, are numbered from zero with no gaps.
pub trait Natives<B> {
    fn module_name(&self, module: u16) -> Option<&str>;

    fn function_name(&self, module: u16, function: u16) -> Option<&str>;

    fn call(&self, board: &mut B, scope: &mut Scope, module: u16, function: u16) -> Result<Value>;

    fn finalize(&self, board: &mut B, module: u16, token: u64);
}

/// The functions that a program imports from `native:NAME`.
#[derive(Debug)]
pub struct Module<B: 'static> {
    name: &'static str,
    functions: &'static [Native<B>],
    finalizer: Option<fn(&mut B, u64)>,
}

impl<B> Module<B> {
    pub const fn new(name: &'static str, functions: &'static [Native<B>]) -> Self {
        Module { name, functions, finalizer: None }
    }

    /// Functions that every program can name without importing them.
    pub const fn globals(functions: &'static [Native<B>]) -> Self {
        Module::new("", functions)
    }

    /// The methods of the objects that [`Scope::foreign`] makes under this name, and their finaliser.
    pub const fn class(
        name: &'static str,
        methods: &'static [Native<B>],
        finalizer: fn(&mut B, u64),
    ) -> Self {
        Module { name, functions: methods, finalizer: Some(finalizer) }
    }
}

/// [`native!`](crate::native) makes one.
#[derive(Debug)]
pub struct Native<B> {
    pub name: &'static str,
    pub call: fn(&mut B, &mut Scope) -> Result<Value>,
}

/// Makes a [`Native`] of a function, under its own name or another: `native!(add)`,
/// `native!("setLed", set_led)`. [`NativeFn`] says what the function may take and give.
#[macro_export]
macro_rules! native {
    ($function:ident) => {
        $crate::native!(stringify!($function), $function)
    };
    ($name:expr, $function:expr) => {
        $crate::Native {
            name: $name,
            call: |board, scope| $crate::NativeFn::invoke($function, board, scope),
        }
    };
}

impl<B, const N: usize> Natives<B> for [Module<B>; N] {
    fn module_name(&self, module: u16) -> Option<&str> {
        Some(self.get(usize::from(module))?.name)
    }

    fn function_name(&self, module: u16, function: u16) -> Option<&str> {
        Some(self.get(usize::from(module))?.functions.get(usize::from(function))?.name)
    }

    fn call(&self, board: &mut B, scope: &mut Scope, module: u16, function: u16) -> Result<Value> {
        let functions = self.get(usize::from(module)).map(|module| module.functions);
        let native = functions.and_then(|functions| functions.get(usize::from(function)));
        (native.ok_or(crate::Error::Stale)?.call)(board, scope)
    }

    fn finalize(&self, board: &mut B, module: u16, token: u64) {
        if let Some(finalizer) = self.get(usize::from(module)).and_then(|it| it.finalizer) {
            finalizer(board, token);
        }
    }
}

/// A function that takes the board and then up to six [`Argument`]s, and gives an [`IntoValue`]. It may
/// take the [`Scope`] after the board, and then its arguments must not borrow: they are [`FromValue`].
///
/// `Parameters` only keeps the implementations apart.
pub trait NativeFn<B, Parameters> {
    fn invoke(self, board: &mut B, scope: &mut Scope) -> Result<Value>;
}

macro_rules! native_fn {
    ($($parameter:ident $index:literal),*) => {
        impl<Board, Function, Output: IntoValue, $($parameter: Argument),*>
            NativeFn<Board, fn($($parameter),*) -> Output> for Function
        where
            Function: Fn(&mut Board, $($parameter),*) -> Output,
            Function: Fn(&mut Board, $($parameter::Borrowed<'_>),*) -> Output,
        {
            #[allow(non_snake_case, reason = "each value is named for its type")]
            fn invoke(self, board: &mut Board, scope: &mut Scope) -> Result<Value> {
                // Preparing one argument may move the others, so all are prepared before any is found.
                $(let $parameter = scope.argument($index).and_then(|it| $parameter::prepare(scope, it))?;)*
                $(let $parameter = $parameter::locate(scope, $parameter)?;)*
                let _memory = scope.memory()?;
                let call: &dyn Fn(&mut Board, $($parameter::Borrowed<'_>),*) -> Output = &self;
                let output = call(board, $($parameter::borrow(_memory, $parameter)?),*);
                output.into_value(scope)
            }
        }

        impl<Board, Function, Output: IntoValue, $($parameter: FromValue),*>
            NativeFn<Board, (Output, $($parameter,)*)> for Function
        where
            Function: Fn(&mut Board, &mut Scope, $($parameter),*) -> Output,
        {
            #[allow(non_snake_case, reason = "each value is named for its type")]
            fn invoke(self, board: &mut Board, scope: &mut Scope) -> Result<Value> {
                $(let $parameter = scope.argument($index).and_then(|it| $parameter::from_value(scope, it))?;)*
                self(board, scope, $($parameter),*).into_value(scope)
            }
        }
    };
}

native_fn!();
native_fn!(A 0);
native_fn!(A 0, B 1);
native_fn!(A 0, B 1, C 2);
native_fn!(A 0, B 1, C 2, D 3);
native_fn!(A 0, B 1, C 2, D 3, E 4);
native_fn!(A 0, B 1, C 2, D 3, E 4, F 5);

type Service<B> = fn(&Bound<B>, &mut Process, &mut B);

/// A machine's natives. Only [`Bound::new`] names the services, so firmware that has no natives links
/// none of their code.
pub(crate) struct Bound<'a, B>(Option<(&'a dyn Natives<B>, [Service<B>; 2])>);

impl<B> Copy for Bound<'_, B> {}

impl<B> Clone for Bound<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, B> Bound<'a, B> {
    pub const NONE: Self = Bound(None);

    pub fn new(natives: &'a dyn Natives<B>) -> Self {
        let serve: Service<B> = |bound, process, board| {
            Scope::new(process, bound).serve(&mut |scope, module, function| {
                bound.natives().ok_or(crate::Error::Stale)?.call(board, scope, module, function)
            })
        };
        let sweep: Service<B> = |bound, process, board| {
            _ = Scope::new(process, bound).sweep(&mut |foreign| bound.finalize(board, foreign));
        };
        Bound(Some((natives, [serve, sweep])))
    }

    pub fn natives(&self) -> Option<&'a dyn Natives<B>> {
        self.0.map(|(natives, _)| natives)
    }

    /// Answers the request that a process has stopped at.
    pub fn serve(&self, program: &Program, kernel: &mut Kernel, index: Index, board: &mut B) {
        self.sweep(program, kernel, index, board);
        let process = &mut Process { program, kernel, board: &mut NoBoard, index };
        match self.0 {
            Some((_, [serve, _])) => serve(self, process, board),
            None => process.decline(),
        }
    }

    pub fn sweep(&self, program: &Program, kernel: &mut Kernel, index: Index, board: &mut B) {
        if let Some((_, [_, sweep])) = self.0
            && kernel.is_alive(index)
            && kernel.may_have_dropped_foreign(index) == Ok(true)
        {
            sweep(self, &mut Process { program, kernel, board: &mut NoBoard, index }, board)
        }
    }

    pub fn finalize(&self, board: &mut B, Foreign { class, token }: Foreign) {
        self.natives().into_iter().for_each(|it| it.finalize(board, class as u16, token))
    }
}

impl<B> NativeNames for Bound<'_, B> {
    fn module_name(&self, module: u16) -> Option<&str> {
        self.natives()?.module_name(module)
    }

    fn function_name(&self, module: u16, function: u16) -> Option<&str> {
        self.natives()?.function_name(module, function)
    }
}
