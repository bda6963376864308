// Natives for strings, regular expressions and JSON.

declare module "mote:natives" {
  export const MAX_STRING_LENGTH: number;
  export function fromCodePoint(point: number): string;
  /** Of at most LONGEST_RUN valid points, from `start` on. */
  export function fromCodePoints(points: number[], start: number): string;
  /** Whether it is WhiteSpace or a LineTerminator. */
  export function isSpace(unit: number): boolean;

  /**
   * Tries the positions `from` to `to`, which may lie on either side of it, and gives the first that
   * holds `part`, or -1. Below that, it paused, and goes on from `-2 - result`.
   * `part` is short, and fits at both positions.
   */
  export function findText(text: string, part: string, from: number, to: number): number;

  /**
   * Passes anything but control characters, `"`, `\` and surrogates. It may stop early in a long run,
   * but never at `start`.
   */
  export function skipUnescaped(text: string, start: number): number;

  /** Maps a short range, with no regard to context. */
  export function changeCase(text: string, start: number, end: number, upper: boolean): string;
  /** Undefined if it is Case_Ignorable. */
  export function isCased(point: number): boolean | undefined;

  /** Its parts, which may decompose in turn; or, if it has none, its combining class. */
  export function decomposePoint(point: number, compatible: boolean): string | number;
  /** The primary composite. */
  export function composePair(first: number, second: number): number | undefined;

  /** A RECORD of a text, and the position after the unit last taken. */
  type Cursor = object;
  /** Takes the next unit after any white space: -1 at the end, and a space if it paused. */
  export function takeJsonUnit(cursor: Cursor): number;
  /**
   * Takes the rest of the primitive that the last unit began. It gives HOLE, and takes nothing, for a
   * string that `skipUnescaped` would stop in. It also gives HOLE once it has taken an invalid unit.
   */
  export function takeJsonScalar(cursor: Cursor): any;

  /**
   * The array or the object that a text starts with, or undefined if that is invalid or has a very
   * long member. The cursor has a third slot, which starts undefined.
   */
  export function parseJson(cursor: Cursor): object | undefined;

  // These three write a short piece of JSON. A `progress` is a RECORD, and is told in its first slot
  // where the next piece is to start.

  /** Some of a text, escaped and without quotes. */
  export function jsonEscape(progress: object, text: string, start: number): string;
  /**
   * Whole members that are plain data, each after any comma and `margin`. There may be none. The
   * other slots of `progress` are the gap and an array of the objects that are being written.
   */
  export function jsonMembers(
    progress: object,
    holder: object,
    keysOrCount: string[] | number,
    start: number,
    isEmpty: boolean,
    margin: string,
  ): string;
  /**
   * `lead`, then the key if it is a string, then the value unless it is an object. Undefined if that
   * is long, or the value has no literal in JSON.
   */
  export function jsonMember(
    lead: string,
    key: string | number,
    gap: string,
    value: unknown,
  ): string | undefined;

  /** The bytes of a compiled pattern. */
  type Program = string;
  /** The start and end of the match and of each group. They are -1 for a group that took no part. */
  type Spans = number[];

  /** The bits of a program's first byte. Undefined if the letters are invalid. */
  export function parseFlags(flags: string): number | undefined;
  /**
   * Goes on compiling in `buffer`, which came from `newBytes` after the source was made, and becomes
   * the program. False if it paused, and undefined if it needs a larger buffer. Throws a SyntaxError
   * if the source is invalid. The flags must be valid.
   */
  export function compilePattern(
    source: string,
    flags: string,
    buffer: Internal,
  ): Program | false | undefined;
  /** A copy of `modelRegExp`, whose slots are the program, the source and the flags. */
  export function allocateRegExp(source: string, flags: string, program: Program): RegExp;
  /** Searches from an index, or goes on from the state that it gave when it paused. */
  export function matchPattern(
    program: Program,
    text: string,
    from: number | Internal,
  ): Spans | null | Internal;
  export function hasGroupNames(program: Program): boolean;
  export function groupName(program: Program, group: number): string | undefined;
  /**
   * The program of a RegExp whose use runs none of a program's code: it still has the shape of
   * `modelRegExp`, its prototype is pristine, and its `lastIndex` is an integer.
   */
  export function plainProgram(value: unknown): Program | undefined;
}
