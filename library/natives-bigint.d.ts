// The natives behind BigInt. The rules in natives.d.ts hold here too.

declare module "mote:natives" {
  /** Slot 0 is the primitive. */
  export const BIGINT: number;
  export const bigIntPrototype: any;
  /** Its sign included. */
  export const MAX_BIGINT_BITS: number;

  /** The nearest number. */
  export function bigIntToNumber(value: bigint): number;
  /** The number is an integer. */
  export function numberToBigInt(value: number): bigint;
  /** Of its absolute value, and not quite exact. */
  export function bigIntLog2(value: bigint): number;
  /** `BigInt.asIntN` or `BigInt.asUintN`. */
  export function wrapBigInt(value: bigint, bits: number, isSigned: boolean): bigint;
  /** Does a piece of a multiplication or a division, and gives the result if that was the last. */
  export function advanceBigInt(work: Internal): bigint | undefined;
}
