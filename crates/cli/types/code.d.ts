// Code that was compiled elsewhere. docs/eval.md is its manual.

declare module "mote:code" {
  /**
   * Verifies a guest, runs it, and gives its completion value. It needs the capability `code`.
   * From then on, `onUncaught` gets the errors that would have ended the process.
   */
  export function run(unit: Uint8Array, onUncaught?: (error: unknown) => void): unknown;
}
