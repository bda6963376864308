// The natives behind numbers, buffers and collections. The rules in natives.d.ts hold here too.

declare module "mote:natives" {
  // Numbers and text. Counts and radixes are in range.

  export function numberToRadix(value: number, radix: number): string;
  export function numberToFixed(value: number, digits: number): string;
  /** With -1 digits, as many as it takes. */
  export function numberToExponential(value: number, digits: number): string;
  export function numberToPrecision(value: number, digits: number): string;
  export function readFloat(text: string): number;
  export function readInteger(text: string, radix: number): number;

  // Math.

  /** One of the functions that builtins/math.js numbers. Those of one argument ignore `y`. */
  export function calculate(operation: number, x: number, y?: number): number;
  /** Steps a generator of 16 bytes, which it first seeds if they are all zero. */
  export function nextRandom(state: Internal): number;

  // Bytes.

  /** They are all zero. */
  export function newBytes(length: number): Internal;
  /** Copies some of `count` bytes and says how many: the last ones if `to` is above `from`, else the first. */
  export function copyBytes(
    target: Internal,
    to: number,
    source: Internal,
    from: number,
    count: number,
  ): number;
  /** What a view's constructor makes of a small length, or of an ordinary buffer and valid integers. */
  export function newPlainView(
    kind: number,
    prototype: object,
    source: unknown,
    byteOffset: unknown,
    length: unknown,
  ): object | undefined;
  /** A typed array's or a DataView's length at this moment, or -1 if it is out of bounds. */
  export function viewLength(view: object): number;
  /**
   * `kind` is a typed array's class. It gives undefined unless `view` is a DataView and `index` is an
   * integer in its range.
   */
  export function readView(
    view: unknown,
    index: unknown,
    kind: number,
    little: unknown,
  ): number | bigint | undefined;
  /** Says whether it wrote, for which `value` must also be of the element's type. */
  export function writeView(
    view: unknown,
    index: unknown,
    kind: number,
    little: unknown,
    value: unknown,
  ): boolean;

  // Collections: a MAP or a SET, whose one slot is its table, or undefined when it has none.
  // A set's values are its keys.

  export function entryCount(collection: object): number;
  /** HOLE if there is no such key. */
  export function getEntry(collection: object, key: unknown): any;
  export function putEntry(collection: object, key: unknown, value?: unknown): void;
  export function removeEntry(collection: object, key: unknown): boolean;
  export function clearEntries(collection: object): void;
  /** The next key, or HOLE from the end on. A cursor's first slots start as: the collection, undefined, 0. */
  export function nextKey(cursor: object): any;
  /** The value that goes with the key that `nextKey` has just given. */
  export function currentValue(cursor: object): any;
}
