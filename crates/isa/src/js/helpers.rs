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
    /// `(iteration)`: tells an unfinished iteration that no more is wanted.
    CloseIteration = "closeIteration",
    /// `(iteration)`: the same while an error is being thrown, so it throws none of its own.
    AbandonIteration = "abandonIteration",
    /// `(array, iteration)`: appends all that is left of the iteration, and gives the array.
    AppendRest = "appendRest",
    /// `(array, text)`: appends each code unit as a number.
    AppendUnits = "appendUnits",
    /// `(object)`: starts an iteration over the keys that `for`-`in` visits.
    OpenKeys = "openKeys",
    /// `(value)`: ToObject.
    ToObject = "toObject",
    /// `(target, source, excluded?)`: CopyDataProperties, with an array of keys. Gives the target.
    CopyProperties = "copyProperties",
    /// `(target, key, method)`: defines a method of a class.
    DefineMethod = "defineMethod",
    /// `(target, key, getter, enumerable)`
    DefineGetter = "defineGetter",
    /// `(target, key, setter, enumerable)`
    DefineSetter = "defineSetter",
    /// `(function, key, prefix)`: names a function after a computed key.
    NameFunction = "nameFunction",
    /// `(object, value)`: `__proto__: value` in an object literal.
    SetLiteralPrototype = "setLiteralPrototype",
    /// `(cooked, raw)`: makes what a tagged template passes first, from two arrays.
    NewTemplate = "newTemplate",
    /// `(constructor, parent)`: gives the new prototype. The parent is the hole if there is none.
    DefineClass = "defineClass",
    /// `(base, key, this)`: `super[key]`
    GetSuper = "getSuper",
    /// `(base, key, value, this, strict)`: `super[key] = value`
    SetSuper = "setSuper",
    /// `(value, this)`: what `return value` gives in a derived constructor.
    DerivedResult = "derivedResult",
    /// `()`: throws because `this` is already initialised.
    ThrowSecondSuper = "throwSecondSuper",
    /// `()`: throws for `delete super.key`.
    ThrowSuperDelete = "throwSuperDelete",
    /// `()`: throws for an assignment to a constant.
    ThrowConstant = "throwConstant",
    /// `(value)`: throws because an object pattern met null or undefined.
    ThrowNotDestructurable = "throwNotDestructurable",
    /// `(object, name)`: whether the object of a `with` statement binds the name.
    WithHas = "withHas",
    /// `(name)`: `delete name`, for a name in the global scope.
    DeleteGlobal = "deleteGlobal",
    /// `(arguments, scope, slots)`: ties arguments to the slots of the parameters, where not -1.
    MapArguments = "mapArguments",
    /// `(names, read)`: a module namespace. `read(index)` gives the export `names[index]`.
    NewNamespace = "newNamespace",
    /// `(body, awaits, namespace, waiting)`: an ES module's record. All share the array `waiting`.
    NewModule = "newModule",
    /// `(module, dependency)`
    AddDependency = "addDependency",
    /// `(module)`: runs it after its dependencies, once. Gives a promise if that has to wait.
    EvaluateModule = "evaluateModule",
    /// `(find, specifier, options)`: `import()`, where `find(specifier, wantsJson)` gives a record.
    ImportModule = "importModule",
    /// `(module)`: runs an ES module for `require`, and gives its namespace.
    RequireModule = "requireModule",
    /// `([body])`: runs a CommonJS module, once, and gives its exports.
    RequireCommonJs = "requireCommonJs",
    /// `(specifier, message?, isSyntax?)`: throws because a module is not in the package.
    ThrowUnbundled = "throwUnbundled",
    /// `(coroutine, function)`: the object that a call to a generator function gives.
    NewGenerator = "newGenerator",
    /// `(iterable)`: what a generator yields to make its caller carry out `yield*`.
    Delegate = "delegate",
    /// `()`: the promise of an async function.
    NewPromise = "newPromise",
    /// `(promise, value)`
    ResolvePromise = "resolvePromise",
    /// `(promise, reason)`
    RejectPromise = "rejectPromise",
    /// `(coroutine, value)`: resumes the coroutine once the value has settled.
    ResumeAfter = "resumeAfter",
    /// `(name)`: throws because there is no such variable.
    ThrowUndefined = "throwUndefined",
    /// `(callee, this, arguments, description, scope)`: a call that may be a direct `eval`.
    CallEval = "callEval",
    /// `(names, kinds, permanent)`: a guest's global declarations, with a letter for each one's kind.
    DeclareGlobals = "declareGlobals",
    /// `(name, kind, value)`: gives one of those its value.
    InitializeGlobal = "initializeGlobal",
    /// `(description)`: a new key for a private field, or a new brand for private methods.
    PrivateName = "privateName",
    /// `(action, key)`: throws because that cannot be done to the property.
    RefuseProperty = "refuseProperty",
    /// `(coroutine, function)`: the object that a call to an async generator function gives.
    NewAsyncGenerator = "newAsyncGenerator",
    /// `(value)`: what an async generator suspends with to make its caller carry out `await`.
    Awaiting = "awaiting",
    /// `(iterable)`: starts an async iteration. An async generator yields one for `yield*`.
    OpenAsyncIteration = "openAsyncIteration",
    /// `(iteration)`: calls an async iterator's `next`.
    RequestNext = "requestNext",
    /// `(iteration)`: calls its `return`, or gives the hole if it has none.
    RequestReturn = "requestReturn",
    /// `(result)`: an iterator result's value, or the hole if it says that there are no more.
    ResultValue = "resultValue",
    /// `(result)`: throws unless it is an object.
    RequireResult = "requireResult",
    /// `(name)`: gives `RegExp` one of `$1`, `lastMatch` and the like, and starts to keep matches.
    DefineMatchProperty = "defineMatchProperty",
    /// `(module, export)`: an export of a built-in module, by their numbers.
    BuiltinExport = "builtinExport",
    /// `(module, export?)`: an export of the firmware's module, by name, or an object of them all.
    NativeExport = "nativeExport",
    /// `()`: throws because a call is the target of an assignment.
    ThrowCallTarget = "throwCallTarget",
    /// `(callee, this, arguments)`: whether that call may get `arguments` as it is, tied or not.
    NeedsNoTies = "needsNoTies",
    /// `(arguments)`: a copy whose `callee` throws, as in strict code.
    StrictArguments = "strictArguments",
    /// `(namespace)`: lets the firmware call the main module's exports.
    OfferExports = "offerExports",
}
