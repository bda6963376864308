// Weak collections and references, and the classes of iterator helpers and of the web's objects.

declare module "mote:natives" {
  /** The one slot of these two is a table, or undefined when there is none. */
  export const WEAK_MAP: number;
  export const WEAK_SET: number;
  export const WEAK_REF: number;
  export const FINALIZATION_REGISTRY: number;
  export const ITERATOR_HELPER: number;
  export const ITERATOR_WRAPPER: number;
  export const TEXT_ENCODER: number;
  export const TEXT_DECODER: number;
  export const URL_OBJECT: number;
  export const SEARCH_PARAMS: number;
  export const SEARCH_ITERATOR: number;

  /** HOLE if there is no such key. */
  export function getWeakEntry(collection: object, key: unknown): any;
  export function putWeakEntry(collection: object, key: object | symbol, value?: unknown): void;
  export function removeWeakEntry(collection: object, key: unknown): boolean;

  /** A reference that does not keep its target alive. */
  export function weaken(target: object | symbol): Internal;
  /** Undefined once the target has been collected. */
  export function strengthen(reference: Internal): any;
}
