// The natives behind weak collections and references. The rules in natives.d.ts hold here too.

declare module "mote:natives" {
  /** The one slot of these two is a table, or undefined when there is none. */
  export const WEAK_MAP: number;
  export const WEAK_SET: number;
  export const WEAK_REF: number;
  export const FINALIZATION_REGISTRY: number;

  /** HOLE if there is no such key. */
  export function getWeakEntry(collection: object, key: unknown): any;
  export function putWeakEntry(collection: object, key: object | symbol, value?: unknown): void;
  export function removeWeakEntry(collection: object, key: unknown): boolean;

  /** A reference that does not keep its target alive. */
  export function weaken(target: object | symbol): Internal;
  /** Undefined once the target has been collected. */
  export function strengthen(reference: Internal): any;
}
