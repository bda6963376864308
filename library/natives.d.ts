// What the engine gives the library. Nothing here runs a program's code unless it says so, and
// nothing checks its arguments as the language would: a wrong one is a fault that ends the process.
// A native whose work has no small bound does a part of it and says how far it got.

declare module "mote:natives" {
  /** Any primitive but a BigInt, of which `toKey` makes a string. It is converted to a property key as the language would. */
  type Key = string | number | symbol | boolean | null | undefined;
  type Internal = unknown;

  // These become instructions.

  /** Whether the profile is `full`. Code that a test of it rules out takes no room. */
  export const FULL: boolean;
  /** The value that programs never see. */
  export const HOLE: Internal;
  export function isObject(value: unknown): value is object;
  /** Runs code. */
  export function call(callee: unknown, self: unknown, ...values: unknown[]): any;
  /** Runs code. `values` is a dense array. */
  export function apply(callee: unknown, self: unknown, values: unknown[]): any;
  /** Runs code. `values` is a dense array. */
  export function construct(callee: unknown, newTarget: unknown, values: unknown[]): any;
  /** Converts an object to the primitive that it stands for as a key, which runs code. */
  export function toKey(value: unknown): Key;
  /** CreateDataPropertyOrThrow. Runs code if the object is exotic or the key is an object. */
  export function createProperty(object: object, key: unknown, value: unknown): void;
  /** Adds to an array that no program has seen yet. */
  export function append(array: unknown[], value: unknown): void;
  /** An open iteration's next value, or HOLE at its end. Runs code. */
  export function next(iteration: object): any;

  // The well-known symbols.

  export const SYMBOL_ASYNC_ITERATOR: unique symbol;
  export const SYMBOL_HAS_INSTANCE: unique symbol;
  export const SYMBOL_IS_CONCAT_SPREADABLE: unique symbol;
  export const SYMBOL_ITERATOR: unique symbol;
  export const SYMBOL_MATCH: unique symbol;
  export const SYMBOL_MATCH_ALL: unique symbol;
  export const SYMBOL_REPLACE: unique symbol;
  export const SYMBOL_SEARCH: unique symbol;
  export const SYMBOL_SPECIES: unique symbol;
  export const SYMBOL_SPLIT: unique symbol;
  export const SYMBOL_TO_PRIMITIVE: unique symbol;
  export const SYMBOL_TO_STRING_TAG: unique symbol;
  export const SYMBOL_UNSCOPABLES: unique symbol;
  export function newSymbol(description: string | undefined): symbol;
  /** A key for a private member. `keyAt` never gives one. */
  export function newPrivateName(description: string): Internal;
  /** Undefined for the well-known symbols too. */
  export function symbolDescription(symbol: symbol): string | undefined;

  // The objects that the engine itself needs. It makes them empty, and the library fills them in.

  export const globalObject: any;
  export const objectPrototype: any;
  /** A BOUND_FUNCTION whose target is undefined. */
  export const functionPrototype: any;
  export const generatorFunctionPrototype: any;
  export const asyncFunctionPrototype: any;
  export const asyncGeneratorFunctionPrototype: any;
  export const generatorPrototype: any;
  export const asyncGeneratorPrototype: any;
  export const arrayPrototype: any;
  export const typedArrayPrototype: any;
  export const stringPrototype: any;
  export const numberPrototype: any;
  export const booleanPrototype: any;
  export const symbolPrototype: any;
  export const errorPrototype: any;
  export const rangeErrorPrototype: any;
  export const referenceErrorPrototype: any;
  export const syntaxErrorPrototype: any;
  export const typeErrorPrototype: any;

  // Classes. An object's class says what its internal slots hold. Where no slots are named here,
  // they are up to the file that makes such objects.

  export const OBJECT: number;
  /** Dense. It may become a SPARSE_ARRAY at any write. */
  export const ARRAY: number;
  export const SPARSE_ARRAY: number;
  export const ARGUMENTS: number;
  export const FUNCTION: number;
  /** The engine calls these two through `callObject`, and the second through `constructObject`. */
  export const BOUND_FUNCTION: number;
  export const BOUND_CONSTRUCTOR: number;
  /** The engine hands every operation that reaches one to the `exotic` hooks. */
  export const EXOTIC: number;
  /** For `create`: an EXOTIC that can be called, and one that can be constructed too. */
  export const EXOTIC_FUNCTION: number;
  export const EXOTIC_CONSTRUCTOR: number;
  export const GLOBAL: number;
  /** Slot 0 of these four is the primitive. */
  export const STRING: number;
  export const NUMBER: number;
  export const BOOLEAN: number;
  export const SYMBOL: number;
  /** Slot 0 is its trace. */
  export const ERROR: number;
  export const DATE: number;
  export const REGEXP: number;
  export const MAP: number;
  export const SET: number;
  export const PROMISE: number;
  export const GENERATOR: number;
  export const ASYNC_GENERATOR: number;
  export const ARRAY_ITERATOR: number;
  export const STRING_ITERATOR: number;
  export const REGEXP_ITERATOR: number;
  export const RAW_JSON: number;
  export const MAP_ITERATOR: number;
  export const SET_ITERATOR: number;
  export const ITERATOR_HELPER: number;
  export const ITERATOR_WRAPPER: number;
  export const TEXT_ENCODER: number;
  export const TEXT_DECODER: number;
  export const URL_OBJECT: number;
  export const SEARCH_PARAMS: number;
  export const SEARCH_ITERATOR: number;
  export const ARRAY_BUFFER: number;
  export const DATA_VIEW: number;
  /**
   * crates/js/src/object/typed.rs gives the slots of these, of a DATA_VIEW and of an ARRAY_BUFFER.
   * The classes are consecutive, and the engine reads and writes their elements.
   */
  export const INT8_ARRAY: number;
  export const UINT8_ARRAY: number;
  export const UINT8_CLAMPED_ARRAY: number;
  export const INT16_ARRAY: number;
  export const UINT16_ARRAY: number;
  export const INT32_ARRAY: number;
  export const UINT32_ARRAY: number;
  export const FLOAT16_ARRAY: number;
  export const FLOAT32_ARRAY: number;
  export const FLOAT64_ARRAY: number;
  export const BIGINT64_ARRAY: number;
  export const BIGUINT64_ARRAY: number;
  /** An iteration over the values of an array or a typed array. `Next` takes those that are simply
   * there without the library's help. Slots: the array, the next index. */
  export const ARRAY_CURSOR: number;
  /** One of the firmware's objects. */
  export const FOREIGN: number;
  /** The library's own data. */
  export const RECORD: number;

  /** -1 for anything but an object. */
  export function classOf(value: unknown): number;
  /** Not for arrays, arguments or functions. An OBJECT has no slots. */
  export function create(kind: number, prototype: object | null, ...slots: unknown[]): any;
  export function slot(object: object, index: number): any;
  /** Not for objects that were made while the library was being built. */
  export function setSlot(object: object, index: number, value: unknown): void;
  export function isConstructor(value: unknown): boolean;
  /** Whether it is a function that was written as a class. */
  export function isClass(value: unknown): boolean;
  /** Whether it was written with a plain `function`, in code that is not strict. */
  export function isSloppy(value: unknown): boolean;
  /** How many of a call's arguments a function can see, if that is known. */
  export function mostArguments(value: unknown): number | undefined;
  /** Whether an object is the library's own, and this process has not changed it. */
  export function isPristine(object: object): boolean;
  /** Whether it is an ordinary object with this very prototype, and no own properties but its
   * elements, an array's `length`, and the first `allowed` others. */
  export function isBare(value: unknown, prototype: object, allowed: number): boolean;

  // Own properties of objects other than EXOTIC ones. They include elements, a string's characters,
  // `length` and a script's globals. Writes are not checked against the attributes.

  export const WRITABLE: number;
  export const ENUMERABLE: number;
  export const CONFIGURABLE: number;
  export const ACCESSOR: number;
  export function prototypeOf(object: object): object | null;
  export function setPrototype(object: object, prototype: object | null): void;
  export function isExtensible(object: object): boolean;
  export function preventExtensions(object: object): void;
  /** -1 if there is no such property. */
  export function ownAttributes(object: object, key: Key): number;
  /** The value, or the getter. */
  export function ownValue(object: object, key: Key): any;
  export function ownSetter(object: object, key: Key): Function | undefined;
  /** Adds or replaces. An array's `length` follows a new element. Putting `length` itself drops a dense
   * array's elements beyond it; a sparse one's must be removed first. */
  export function putOwn(
    object: object,
    key: Key,
    attributes: number,
    valueOrGetter: unknown,
    setter?: unknown,
  ): void;
  export function removeOwn(object: object, key: Key): void;
  /** The positions below this one hold all the keys: dense elements, then the rest as they were added. */
  export function keyLimit(object: object): number;
  /** A number for an index below 2^30, else a string or symbol, or HOLE where there is none. */
  export function keyAt(object: object, position: number): any;

  // These two take only a small plain object whose properties are all enumerable data, with keys that
  // are neither indices nor symbols.

  /** Its keys, or its values. */
  export function listPlainly(object: object, wantsValues: boolean): any[] | undefined;
  /**
   * Assigns or defines its properties on another, and says whether it finished. If not, it is harmless
   * to start again. It throws if the target cannot be extended.
   */
  export function copyPlainly(
    target: object,
    source: object,
    assigns: boolean,
    excluded?: Key[],
  ): boolean;

  // Arrays.

  /** `length` holes. It is sparse if that is very many. */
  export function newArray(prototype: object | null, length: number): any[];
  /** Whether it is a dense array whose prototypes have no elements, so that a hole reads as undefined. */
  export function isDense(value: unknown): boolean;

  // Strings. `+`, `[index]` and `.length` are instructions.

  /** The index is in range. */
  export function unitAt(text: string, index: number): number;
  /** 0 <= start <= end <= text.length */
  export function substring(text: string, start: number, end: number): string;

  // Finishing what the engine has handed over. Both run code.

  export function retry(ticket: number, primitive: unknown, ...operands: unknown[]): any;
  export function constructWith(
    callee: Function,
    newTarget: Function,
    self: object,
    values: unknown[],
  ): object;

  // Coroutines and scopes.

  export const RESUME_NEXT: number;
  export const RESUME_THROW: number;
  export const RESUME_RETURN: number;
  /** Runs a suspended coroutine, and gives what it next suspends with or returns. Runs code. */
  export function resume(coroutine: Internal, mode: number, value: unknown): any;
  /** False while it runs, and once it has ended. */
  export function isSuspended(coroutine: Internal): boolean;
  /** Takes the first job off the microtask queue and runs it, or gives HOLE. Runs code. */
  export function runJob(runReaction: Function): any;
  export function scopeSlot(scope: Internal, index: number): any;
  export function setScopeSlot(scope: Internal, index: number, value: unknown): void;

  // Code from text.

  /**
   * Asks the embedder's compiler, and gives the entry point of its answer, closed over `scope`.
   * `context` is the parameters for a kind of function, and for -1, `eval`, describes the scope.
   * It throws a SyntaxError for bad text, and gives undefined if there is no compiler.
   */
  export function compile(kind: number, source: string, context: string, scope: Internal): any;
  /** Whether a script has declared it with `let`, `const` or `class`. */
  export function isGlobalLexical(name: string): boolean;
  /** The first call for a name declares it, and the second initialises it. */
  export function putGlobalLexical(name: string, writable: boolean, value: unknown): void;

  // Stack traces, of the package's frames only and innermost first.

  export function captureTrace(): Internal;
  /** Where the latest `throw` was, as a trace of one frame. */
  export function lastThrow(): Internal;
  /** The name of the frame's function, or HOLE past the last frame. */
  export function traceFunction(trace: Internal, frame: number): string;
  /** Undefined in a stripped package, where `traceLine` gives the code offset. */
  export function traceFile(trace: Internal, frame: number): string | undefined;
  export function traceLine(trace: Internal, frame: number): number;

  // The process and the board.

  /** The library's bindings are in ROM, so whatever it changes as it runs hangs from this one value. */
  export function processState(): any;
  export function setProcessState(state: unknown): void;
  export const OUTPUT: number;
  export const ERRORS: number;
  /** Writes some of the text from `start` on, and says where it stopped. No other process writes
   * until a text that `isLast` has been finished. */
  export function writeText(stream: number, text: string, start: number, isLast: unknown): number;
  /** Milliseconds, with a fraction, since the board started. */
  export function uptime(): number;
  export function unixMillis(): number;
}
